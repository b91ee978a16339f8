"""The studio's own URLs, as callers know them."""

from urllib.parse import urlsplit

from django.conf import settings


def origin_for(host: str) -> str:
    """The studio's origin. Without a public URL, it is whichever loopback name the request used."""
    origin: str = settings.EXTERNAL_URL or f"http://{host}"
    return origin


def endpoint_address(url: str, host: str) -> str | None:
    """The "team/endpoint" that a URL names exactly. A query, which hosts add to defeat their caches, is ignored."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if f"{parts.scheme}://{parts.netloc}".lower() != origin_for(host).lower() or parts.fragment:
        return None
    match parts.path.removesuffix("/").split("/"):
        case ["", "mcp"]:
            return settings.WRAPPED_ENDPOINT or None
        case ["", "mcp", team, endpoint]:
            return f"{team}/{endpoint}"
    return None


def wrapped_path() -> str:
    """The path at which `wrap` tells clients to connect. With a public URL they sign in, and need no secret."""
    return f"/mcp/{settings.WRAP_SECRET}" if settings.WRAP_NEEDS_SECRET and not settings.EXTERNAL_URL else "/mcp"
