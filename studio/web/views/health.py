"""The health checks and metrics, for load balancers and Prometheus."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from studio.queries.health import check_services
from studio.web.prometheus import exposition


@login_not_required
def alive(request: HttpRequest) -> HttpResponse:
    return _text("ok")


@login_not_required
@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    """The readiness check. It is public, so it names no cause. `genui-studio status` does."""
    parts = check_services()
    is_ready = not any(part.problem and part.is_required for part in parts)
    states = {part.name: "failing" if part.problem else "ok" for part in parts}
    return JsonResponse({"ready": is_ready, **states}, status=200 if is_ready else 503)


@login_not_required
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _text("Metrics are off. An operator can set GENUI_METRICS_TOKEN.", 404)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token.strip(), settings.METRICS_TOKEN):
        return _text("Send GENUI_METRICS_TOKEN, as Authorization: Bearer <token>.", 401, {"WWW-Authenticate": "Bearer"})
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _text(message: str, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(f"{message}\n", content_type="text/plain", status=status, headers=headers)


patterns = [
    path("healthz", alive, name="healthz"),
    path("readyz", ready, name="readyz"),
    path("metrics", metrics, name="metrics"),
]
