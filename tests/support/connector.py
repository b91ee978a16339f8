"""A host's connector: it signs in, calls and refreshes as its profile says. It never visits the host's own URLs."""

import base64
import hashlib
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlencode, urlsplit

from tests.support.clients import ACCEPT, answer_in

VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")
UNKNOWN_CLIENT = {"redirect_uris": ["http://127.0.0.1/callback"], "token_endpoint_auth_method": "none"}


class Connector:
    def __init__(self, profile, http, url):
        self.profile, self.http, self.url = profile, http, url
        self.tokens = {}

    def sign_in(self, visitor, document_url=None):
        """Starts from the 401. `document_url` serves the profile's metadata. Without it, the connector registers."""
        pointer = re.search(r'resource_metadata="([^"]+)"', self.post("ping").headers["www-authenticate"])[1]
        [issuer] = self.http.get(pointer).json()["authorization_servers"]
        self._server = server = self.http.get(f"{issuer}/.well-known/oauth-authorization-server").json()
        if metadata := document_url and self.profile.client_metadata:
            assert server["client_id_metadata_document_supported"]
            self.client_id = document_url
        else:
            metadata = UNKNOWN_CLIENT
            self.client_id = self.http.post(server["registration_endpoint"], json=metadata).json()["client_id"]
        way_back = {"redirect_uri": metadata["redirect_uris"][0]}
        asked = {"client_id": self.client_id, "response_type": "code", "resource": self.url, **way_back}
        asked |= {"code_challenge": CHALLENGE, "code_challenge_method": "S256", "scope": "mcp offline_access"}
        [code] = parse_qs(urlsplit(visitor.consent(f"{server['authorization_endpoint']}?{urlencode(asked)}")).query)[
            "code"
        ]
        self.tokens = self.trade("authorization_code", code=code, code_verifier=VERIFIER, **way_back)
        return self

    def trade(self, grant_type, **fields):
        """The token endpoint's answer."""
        fields |= {"grant_type": grant_type, "client_id": self.client_id, "resource": self.url}
        return self.http.post(self._server["token_endpoint"], data=fields).json()

    def refresh(self):
        """Returns every answer, and keeps the last."""
        used = [self.tokens["refresh_token"]] * (4 if self.profile.refreshes_in_parallel else 1)
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda token: self.trade("refresh_token", refresh_token=token), used))
        self.tokens = answers[-1]
        return answers

    def post(self, method, params=None, tokens=None):
        headers = ACCEPT | ({"origin": self.profile.origin} if self.profile.origin else {})
        if tokens := tokens or self.tokens:
            headers["authorization"] = f"Bearer {tokens['access_token']}"
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
        return self.http.post(self.url, json=message, headers=headers)

    def ask(self, method, **params):
        return answer_in(self.post(method, params).raise_for_status())["result"]
