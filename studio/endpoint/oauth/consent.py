"""The page on which a member lets one client call one endpoint."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.shortcuts import render
from oauth2_provider.models import Application
from oauth2_provider.views import AuthorizationView

from studio.actions.grants import record_consent
from studio.models import Endpoint
from studio.public_urls import endpoint_address
from studio.queries.access import role_in
from studio.queries.endpoints import find_endpoint

# The policy of other pages, but without `form-action`, which would block the redirect to the client.
CONSENT_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


class Consent(AuthorizationView):
    template_name = "studio/consent.html"

    def get(self, request: Any) -> HttpResponse:
        request.GET = request.GET.copy()
        request.GET["approval_prompt"] = "force"  # Otherwise consent for one endpoint would count for all.
        return self._refusal(request.GET.getlist("resource")) or super().get(request)

    def post(self, request: Any) -> HttpResponse:
        if refusal := self._refusal(request.POST.get("resource", "").split()):
            return refusal
        if not Application.objects.filter(client_id=request.POST.get("client_id", "").replace("\0", "")).exists():
            return self._refuse("This client is no longer known. Start again from it.", 400)
        response: HttpResponse = super().post(request)
        return response

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if form.cleaned_data["allow"] and self.success_url:
            client = Application.objects.get(client_id=form.cleaned_data["client_id"])
            record_consent(self.request.user, self._endpoint, client)
        return response

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        if error := context.get("error"):
            return self._refuse(f"The client's request is faulty: {error.description or error.error}", 400)
        if "application" not in context:
            return self._refuse("The form came back incomplete. Start again from your client.", 400)
        way_back, client_id = urlsplit(context["redirect_uri"]), urlsplit(context["client_id"])
        context |= {
            "endpoint": self._endpoint,
            "way_back": way_back.hostname if way_back.scheme.startswith("http") else f"{way_back.scheme}://",
            "is_local": way_back.hostname in ("127.0.0.1", "localhost", "::1")
            or not way_back.scheme.startswith("http"),
            "is_insecure": way_back.scheme == "http",
            "publisher": client_id.hostname if client_id.scheme == "https" else "",
        }
        response: HttpResponse = super().render_to_response(context, **options)
        response["Content-Security-Policy"] = CONSENT_POLICY
        return response

    def _refusal(self, resources: list[str]) -> HttpResponse | None:
        if len(resources) != 1:
            return self._refuse("The client must name the one endpoint that it wants, as its resource.", 400)
        address = endpoint_address(resources[0], self.request.get_host())
        endpoint = find_endpoint(address) if address and address.isprintable() else None
        if endpoint is None or role_in(self.request.user, endpoint.team) is None:
            return self._refuse("There is no such endpoint, or you are not on its team. Ask for an invitation.", 403)
        if endpoint.access != Endpoint.Access.OAUTH:
            return self._refuse("This endpoint does not use OAuth. An owner can turn it on in its settings.", 403)
        self._endpoint = endpoint
        return None

    def _refuse(self, reason: str, status: int) -> HttpResponse:
        return render(self.request, self.template_name, {"refusal": reason}, status=status)
