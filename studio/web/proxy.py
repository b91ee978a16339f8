"""Restores the public host, scheme and origin of a request, whichever headers a reverse proxy sets or omits."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

# A load balancer or Prometheus asks a process by its address. These answers hold no URL, so the host does not matter.
_FOR_ANY_HOST = ("/healthz", "/readyz", "/metrics")
_SIGNS_OF_A_PROXY = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO")


class PublicAddressMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        meta, public = request.META, urlsplit(settings.EXTERNAL_URL)
        host = meta.get("HTTP_HOST", "")
        is_loopback = split_domain_port(host)[0] in settings.LOOPBACK_HOSTS
        if request.path in _FOR_ANY_HOST:
            meta["HTTP_HOST"] = settings.LOOPBACK_HOSTS[0]
        elif public.netloc and is_loopback and any(sign in meta for sign in _SIGNS_OF_A_PROXY):
            meta["HTTP_HOST"] = public.netloc  # By default, nginx sends its upstream's address as the host.
        if public.scheme == "https":
            # If a proxy that omits this header were taken for plain HTTP, every page would redirect to itself.
            meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
            if is_loopback and meta.get("HTTP_ORIGIN") == f"http://{host}":
                meta["HTTP_ORIGIN"] = settings.EXTERNAL_URL  # The studio's own form, opened without the proxy.
