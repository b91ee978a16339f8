from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from oauth2_provider import views
from oauth2_provider.models import AccessToken, RefreshToken
from oauth2_provider.settings import oauth2_settings

from studio.actions.grants import announce_access_change
from studio.endpoint.oauth.clients import RegisteredClient, Registration
from studio.endpoint.oauth.consent import Consent
from studio.models import Endpoint
from studio.public_urls import endpoint_address, origin_for
from studio.queries.endpoints import find_endpoint
from studio.secrets.tokens import token_digest

View = Callable[..., HttpResponse]


def for_any_client(view: View) -> View:
    """Lets pages of any origin call a view. That is safe for views that use no cookies."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = HttpResponse(status=204) if request.method == "OPTIONS" else view(request, **arguments)
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Allow-Headers"] = "Authorization, Content-Type, MCP-Protocol-Version"
        return response

    return login_not_required(csrf_exempt(answer))


def resource_metadata(request: HttpRequest, resource: str) -> HttpResponse:
    origin = origin_for(request.get_host())
    address = endpoint_address(f"{origin}/{resource}", request.get_host())
    endpoint = find_endpoint(address) if address else None
    if endpoint is None or endpoint.access != Endpoint.Access.OAUTH:
        raise Http404
    return JsonResponse(
        {
            "resource": f"{origin}/{resource}",
            "authorization_servers": [origin],
            "scopes_supported": ["mcp"],
            "bearer_methods_supported": ["header"],
        }
    )


def issue_token(request: HttpRequest) -> HttpResponse:
    if request.POST.get("grant_type") not in oauth2_settings.OAUTH2_GRANT_TYPES_SUPPORTED:
        return JsonResponse({"error": "unsupported_grant_type"}, status=400)
    response: HttpResponse = views.TokenView.as_view()(request)
    return response


def revoke(request: HttpRequest) -> HttpResponse:
    known = {"token_checksum": token_digest(request.POST.get("token", ""))}
    token = AccessToken.objects.filter(**known).first() or RefreshToken.objects.filter(**known).first()
    response: HttpResponse = views.RevokeTokenView.as_view()(request)
    if token and token.user and response.status_code == 200:
        announce_access_change(token.user)
    return response


# The toolkit finds its routes by these names.
toolkit = [
    path(
        ".well-known/oauth-authorization-server",
        for_any_client(views.OAuthServerMetadataView.as_view()),
        name="oauth-server-metadata",
    ),
    re_path(
        r"^\.well-known/oauth-protected-resource/(?P<resource>[-\w/]+)$",
        for_any_client(resource_metadata),
        name="resource-metadata",
    ),
    path("oauth/authorize/", Consent.as_view(), name="authorize"),
    path("oauth/token/", for_any_client(issue_token), name="token"),
    path("oauth/revoke/", for_any_client(revoke), name="revoke-token"),
    path("oauth/register/", for_any_client(Registration.as_view()), name="dcr-register"),
    path(
        "oauth/register/<str:client_id>/",
        for_any_client(RegisteredClient.as_view()),
        name="dcr-register-management",
    ),
]
urlpatterns = [path("", include((toolkit, "oauth2_provider")))]
