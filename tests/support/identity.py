"""An OpenID Connect provider on loopback. It signs in whoever its `claims` name, without asking."""

import base64
import hashlib
import time
import uuid
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.loopback import LoopbackServer

CLIENT_ID, CLIENT_SECRET = "studio", "client-secret"


class IdentityProvider(LoopbackServer):
    def __init__(self):
        self.claims = {"sub": "1", "email": "Grace@Acme.test", "email_verified": True, "preferred_username": "grace"}
        self.audience = CLIENT_ID
        self._key = rsa.generate_private_key(65537, 2048)
        self._challenges = {}
        super().__init__()
        self.settings = {
            "OIDC_URL": self.origin,
            "OIDC_NAME": "Acme ID",
            "OIDC_CLIENT_ID": CLIENT_ID,
            "OIDC_CLIENT_SECRET": CLIENT_SECRET,
        }

    def answer(self, request):
        url = urlsplit(request.path)
        given = dict(parse_qsl(request.body or url.query))
        match url.path:
            case "/.well-known/openid-configuration":
                endpoints = {
                    f"{name}_endpoint": f"{self.origin}/{name}" for name in ("authorization", "token", "userinfo")
                }
                return 200, {"issuer": self.origin, "jwks_uri": f"{self.origin}/keys", **endpoints}
            case "/keys":
                return 200, {
                    "keys": [jwt.algorithms.RSAAlgorithm.to_jwk(self._key.public_key(), as_dict=True) | {"kid": "1"}]
                }
            case "/authorization":
                self._challenges[code := uuid.uuid4().hex] = given["code_challenge"]
                return (
                    302,
                    "",
                    {"location": f"{given['redirect_uri']}?{urlencode({'code': code, 'state': given['state']})}"},
                )
            case "/token":
                return self._token(given)
            case "/userinfo" if request.headers["authorization"] == "Bearer access":
                return 200, self.claims
        return 404, ""

    def _token(self, given):
        challenge = (
            base64.urlsafe_b64encode(hashlib.sha256(given["code_verifier"].encode()).digest()).decode().rstrip("=")
        )
        if (given["client_secret"], challenge) != (CLIENT_SECRET, self._challenges.pop(given["code"], None)):
            return 400, {"error": "invalid_grant"}
        now = int(time.time())
        claims = self.claims | {"iss": self.origin, "aud": self.audience, "iat": now, "exp": now + 300}
        return 200, {
            "access_token": "access",
            "token_type": "Bearer",
            "id_token": jwt.encode(claims, self._key, "RS256", {"kid": "1"}),
        }
