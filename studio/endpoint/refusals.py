from mcp_types import INVALID_REQUEST
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from studio.models import Endpoint
from studio.public_urls import origin_for


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    error = {"code": INVALID_REQUEST, "message": message}
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": error}, status, headers)


def unauthorized(request: Request, endpoint: Endpoint) -> Response:
    has_token = "authorization" in request.headers
    challenge = ['error="invalid_token"'] if has_token else []
    message = "This endpoint needs a token, in the header Authorization: Bearer <token>."
    if endpoint.access == Endpoint.Access.OAUTH:
        metadata = f"{origin_for(request.headers['host'])}/.well-known/oauth-protected-resource{request.scope['path']}"
        challenge += [f'resource_metadata="{metadata}"', 'scope="mcp"']
        message = "This endpoint needs a sign-in through OAuth, or a token."
    if has_token:
        message = "This token is not valid for this endpoint. It may have expired, or been revoked."
    return refusal(401, message, {"WWW-Authenticate": f"Bearer {', '.join(challenge)}".strip()})
