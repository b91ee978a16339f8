"""What each host is known to do, for the endpoint, the workbench's preview and the tests.

No real host has been tried. Each fact comes from the source that `sources` names under the fact's own name. The
metadata documents are as other projects quote them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class HostProfile:
    label: str
    sources: Mapping[str, str]
    capabilities: tuple[str, ...] = ()
    """The names that the host declares in `hostCapabilities`."""
    undeclared_capabilities: tuple[str, ...] = ()
    """What the host does for a view although it does not declare it."""
    display_modes: tuple[str, ...] = ("inline",)
    max_height: str = ""
    """The most height that a view gets in the chat, as a CSS length."""
    inset: int = 0
    """The pixels on each side that a view should keep clear."""
    max_result_length: int | None = None
    """A result with more characters may not reach its view."""
    sandbox: tuple[str, ...] = ("allow-scripts",)
    csp: Mapping[str, str] = field(default_factory=dict)
    """What the host allows beyond the default policy of MCP Apps, without the third-party hosts that it lists."""
    origin: str = ""
    """The `Origin` header that the host's requests to an endpoint may carry."""
    client_metadata: Mapping[str, Any] | None = None
    """The host's client ID metadata document, without its ID. A host that has none registers dynamically."""
    refreshes_in_parallel: bool = False

    def for_preview(self) -> dict[str, Any]:
        """The facts that the workbench imitates. It keeps its own sandbox and CSP, which protect the studio."""
        names = ("capabilities", "undeclared_capabilities", "display_modes", "max_height", "inset", "max_result_length")
        return {name: getattr(self, name) for name in ("label", *names)}


_SPECIFICATION = "https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx"
# MCPJam's authors recorded what the real hosts send to a view.
_CAPTURES = (
    "https://github.com/MCPJam/inspector/blob/00f1c349954cf982310549b640f234dc13bb43d7"
    "/sdk/src/host-config/templates/seed-host-template.ts"
)
_VS_CODE = (
    "https://github.com/microsoft/vscode/tree/047238f9fe1b7661362b3f27cfbddd503339cb1b"
    "/src/vs/workbench/contrib/chat/browser/widget/chatContentParts/toolInvocationParts"
)
_USUAL_CAPABILITIES = ("serverTools", "serverResources", "openLinks", "logging", "updateModelContext")
_WITH_ORIGIN = ("allow-scripts", "allow-same-origin", "allow-forms")
_GRANTS = ("authorization_code", "refresh_token")

HOST_PROFILES = {
    "claude": HostProfile(
        "Claude",
        capabilities=(*_USUAL_CAPABILITIES, "message", "downloadFile"),
        display_modes=("inline", "fullscreen"),
        max_height="5000px",
        inset=12,
        max_result_length=150_000,
        sandbox=_WITH_ORIGIN,
        csp={"script-src": "'unsafe-eval'", "connect-src": "'self'", "frame-src": "'self'"},
        origin="https://claude.ai",
        client_metadata={
            "client_name": "Claude",
            "redirect_uris": ["https://claude.ai/api/mcp/auth_callback"],
            "grant_types": [*_GRANTS, "urn:ietf:params:oauth:grant-type:jwt-bearer"],
            "token_endpoint_auth_method": "none",
        },
        refreshes_in_parallel=True,
        sources={
            **dict.fromkeys(("capabilities", "display_modes", "max_height", "inset", "sandbox", "csp"), _CAPTURES),
            "max_result_length": "https://claude.com/docs/connectors/building/mcp-apps/troubleshooting",
            "origin": "https://github.com/SocketDev/socket-mcp/pull/214",
            "client_metadata": "https://claude.ai/oauth/mcp-oauth-client-metadata",
            "refreshes_in_parallel": "https://github.com/comet-ml/opik/pull/8287",
        },
    ),
    "chatgpt": HostProfile(
        "ChatGPT",
        capabilities=(*_USUAL_CAPABILITIES, "message"),
        display_modes=("inline", "fullscreen"),
        max_height="400px",
        sandbox=(*_WITH_ORIGIN, "allow-popups", "allow-popups-to-escape-sandbox"),
        csp={"frame-src": "'self' data: blob:"},
        origin="https://chatgpt.com",
        client_metadata={
            "client_name": "ChatGPT",
            "redirect_uris": ["https://chatgpt.com/connector_platform_oauth_redirect"],
            "grant_types": [*_GRANTS],
            "token_endpoint_auth_method": "private_key_jwt",
            "token_endpoint_auth_methods_supported": ["none", "private_key_jwt"],
            "jwks_uri": "https://chatgpt.com/oauth/jwks.json",
        },
        sources={
            **dict.fromkeys(("capabilities", "display_modes", "max_height", "sandbox", "csp"), _CAPTURES),
            # That server allows the origin as a precaution. No report shows ChatGPT sending it.
            "origin": "https://github.com/actionhero/keryx/pull/499",
            "client_metadata": "https://github.com/django-oauth/django-oauth-toolkit/issues/1857",
        },
    ),
    "vscode": HostProfile(
        "VS Code",
        capabilities=(*_USUAL_CAPABILITIES, "downloadFile"),
        undeclared_capabilities=("message",),
        max_height="75vh",
        sandbox=_WITH_ORIGIN,
        csp={"connect-src": "'self'", "font-src": "'self'"},
        client_metadata={
            "client_name": "Visual Studio Code",
            "redirect_uris": ["http://127.0.0.1:33418/", "https://vscode.dev/redirect"],
            "grant_types": [*_GRANTS, "urn:ietf:params:oauth:grant-type:device_code"],
            "token_endpoint_auth_method": "none",
            "application_type": "native",
        },
        sources={
            **dict.fromkeys(("capabilities", "undeclared_capabilities", "display_modes"), _VS_CODE),
            **dict.fromkeys(("max_height", "sandbox", "csp"), _VS_CODE),
            "client_metadata": "https://vscode.dev/oauth/client-metadata.json",
        },
    ),
    "minimal": HostProfile(
        "A minimal host", sources=dict.fromkeys(("capabilities", "display_modes", "csp"), _SPECIFICATION)
    ),
}

HOST_ORIGINS = frozenset(profile.origin for profile in HOST_PROFILES.values() if profile.origin)
