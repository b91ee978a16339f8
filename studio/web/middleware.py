from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


class PageHeadersMiddleware(MiddlewareMixin):
    """Limits pages to the studio's own scripts, and forbids framing and caching, since a page may show a token."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        frames = f"; frame-src {settings.SANDBOX_URL}" if settings.SANDBOX_URL else ""
        response.headers.setdefault("Content-Security-Policy", PAGE_POLICY + frames)
        add_never_cache_headers(response)
        return response
