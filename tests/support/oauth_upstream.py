"""An upstream behind OAuth, and its authorization server, which signs in whoever `person` names."""

import json
import uuid
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.upstreams import ScriptedUpstream, text

MACHINE = {"client_id": "machine", "client_secret": "machine-secret"}


class OAuthUpstream(ScriptedUpstream):
    def __init__(self):
        super().__init__()
        self.person, self.issuer = "ada", self.origin
        self.access, self.refresh, self.grants = {}, {}, []
        self._codes = {}

    def answer(self, request):
        url = urlsplit(request.path)
        given = dict(parse_qsl(request.body or url.query))
        match url.path:
            case "/.well-known/oauth-protected-resource/mcp":
                return 200, {"resource": self.url, "authorization_servers": [self.issuer]}
            case "/.well-known/oauth-authorization-server" | "/.well-known/oauth-authorization-server/tenant":
                routes = {
                    f"{name}_endpoint": f"{self.origin}/{name}" for name in ("authorization", "token", "registration")
                }
                offers = {"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}
                methods = {"token_endpoint_auth_methods_supported": ["none", "client_secret_post"]}
                return 200, {"issuer": self.origin} | routes | offers | methods
            case "/registration":
                return 201, json.loads(request.body) | {"client_id": "studio", "token_endpoint_auth_method": "none"}
            case "/authorization":
                self._codes[code := uuid.uuid4().hex] = self.person
                return (
                    302,
                    "",
                    {"location": f"{given['redirect_uri']}?{urlencode({'code': code, 'state': given['state']})}"},
                )
            case "/token":
                return self._token(given)
        if (person := self.access.get((request.headers["authorization"] or "").removeprefix("Bearer "))) is None:
            metadata = f"{self.origin}/.well-known/oauth-protected-resource/mcp"
            return 401, "", {"www-authenticate": f'Bearer error="invalid_token", resource_metadata="{metadata}"'}
        self.on_call = lambda params: text(person)
        return super().answer(request)

    def _token(self, given):
        self.grants.append(given["grant_type"])
        person = self._codes.pop(given.get("code"), None) or self.refresh.pop(given.get("refresh_token"), None)
        if not (person := person or (MACHINE.items() <= given.items() and "machine")):
            return 400, {"error": "invalid_grant"}
        self.access[access := uuid.uuid4().hex] = self.refresh[refresh := uuid.uuid4().hex] = person
        return 200, {"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": 3600}
