"""The options of `wrap`: its upstream, its model and its prompt."""

import os
import select
import sys
import threading
import time
from argparse import ArgumentTypeError
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from genui.accent import AccentError, parse_accent
from studio.launch import startup
from studio.upstream import target as targets

# Copies of the models' constants, which cannot be imported before Django is set up.
MAX_STYLE_GUIDE_LENGTH = 4000
DIALECTS = ["mcp-apps", "openai", "mcp-ui", "remote-dom", "a2ui", "a2ui-v0.8"]

STDIN_SECONDS = 120
TOKEN_VARIABLE = "MCP_UPSTREAM_BEARER_TOKEN"  # noqa: S105
_KEY_VARIABLES = {
    "anthropic": ["ANTHROPIC_API_KEY"],
    "openai": ["OPENAI_API_KEY"],
    "gemini": ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    "azure": ["AZURE_OPENAI_API_KEY"],
    "litellm": ["LITELLM_API_KEY"],
}
_URL_VARIABLES = {"openai": "OPENAI_BASE_URL", "azure": "AZURE_OPENAI_ENDPOINT"}
_PROVIDER_OF_FAMILY = {"claude": "anthropic", "gemini": "gemini"}


def add_options(parser: CommandParser) -> None:
    upstream = parser.add_mutually_exclusive_group()
    upstream.add_argument("--upstream", metavar="COMMAND", help="the command line of a stdio server")
    upstream.add_argument("--upstream-url", metavar="URL", help="a server's URL; or pipe it in, as the first line")
    upstream.add_argument("--config", type=Path, metavar="FILE", help="a client's MCP configuration that lists it")
    parser.add_argument("--server", metavar="NAME", help="the server of --config, if the file has several")
    parser.add_argument("--upstream-token", metavar="TOKEN", help=f"its bearer token (default: ${TOKEN_VARIABLE})")
    parser.add_argument(
        "--upstream-transport",
        choices=["streamable-http", "sse", "http"],
        default="streamable-http",
        help="the upstream's transport; http is the same as streamable-http (default: %(default)s)",
    )
    parser.add_argument("--standard", choices=DIALECTS, default=DIALECTS[0], help="the dialect (default: %(default)s)")
    parser.add_argument("--design-system", metavar="NAME", help="for remote-dom: nimbus, or a file")
    parser.add_argument("--accent", type=_accent, metavar="COLOUR", help="the accent colour of views, such as 0f766e")
    parser.add_argument("--builder-tools", action="store_true", help="also offer the tools that build views from data")
    parser.add_argument("--provider", help="openai, azure, anthropic, gemini, deepseek, ollama, litellm or compatible")
    parser.add_argument("--model", help="the model that writes views (default: $GENUI_LLM_MODEL)")
    parser.add_argument("--api-key", metavar="KEY", help="default: the provider's usual variable")
    parser.add_argument("--prompt", default="", metavar="TEXT", help="a style guide for the model that writes views")
    parser.add_argument(
        "--prompt-file", type=Path, metavar="FILE", help="a file with a style guide, put before --prompt"
    )
    parser.add_argument("--cache-dir", type=Path, metavar="FOLDER", help="where versions are kept between runs")
    parser.add_argument("--stdio", action="store_true", help="speak MCP on stdin and stdout, for a host that starts it")
    parser.add_argument(
        "--no-secret", action="store_true", help="let every user and program on this machine in, at /mcp"
    )
    parser.add_argument(
        "--port",
        type=startup.port_number,
        help=f"port to listen on (default: {startup.DEFAULT_PORT}, or a free one when stdout is piped)",
    )


def _accent(text: str) -> str:
    try:
        return parse_accent(text)
    except AccentError as error:
        raise ArgumentTypeError(error) from None


@dataclass(frozen=True)
class Options:
    upstream: str | None
    upstream_url: str | None
    upstream_token: str | None
    upstream_transport: str
    provider: str | None
    model: str | None
    api_key: str | None
    prompt: str
    prompt_file: Path | None
    cache_dir: Path | None
    stdio: bool
    port: int | None
    standard: str = DIALECTS[0]
    design_system: str | None = None
    builder_tools: bool = False
    config: Path | None = None
    server: str | None = None
    accent: str | None = None
    no_secret: bool = False

    def target(self) -> targets.Target:
        if self.server and not self.config:
            raise CommandError("--server goes with --config.")
        if self.upstream_token and self.config:
            raise CommandError("--config takes no --upstream-token. The file holds the server's credentials.")
        try:
            if self.config:
                from studio.wrap.config_file import target_in  # Slow to import.

                return target_in(self.config, self.server)
            if self.upstream is None:
                token = targets.parse_token(self.upstream_token or os.environ.get(TOKEN_VARIABLE, ""))
                url = targets.parse_url(self.upstream_url or "")
                return targets.HttpTarget("sse" if self.upstream_transport == "sse" else "http", url, token)
            if self.upstream_token:
                raise CommandError("A program takes no --upstream-token. Put its variables in front of its command.")
            return replace(targets.parse_command(self.upstream), directory=str(Path.cwd()))
        except targets.InvalidTargetError as error:
            raise CommandError(error) from None

    def style_guide(self) -> str:
        try:
            from_file = self.prompt_file.read_text("utf-8-sig") if self.prompt_file else ""
        except (OSError, UnicodeDecodeError) as error:
            raise CommandError(f"--prompt-file cannot be read as UTF-8 text: {error}") from None
        guide = f"{from_file.strip()}\n\n{self.prompt.strip()}".strip()
        if len(guide) > MAX_STYLE_GUIDE_LENGTH:
            raise CommandError(f"The prompt has {len(guide):,} characters, and may have {MAX_STYLE_GUIDE_LENGTH:,}.")
        return guide

    def design_system_file(self) -> dict[str, Any]:
        if self.design_system is None:
            return {}
        if self.standard != "remote-dom":
            raise CommandError("--design-system goes with --standard remote-dom.")
        from genui.dialects.design_systems import DesignSystemError, load_design_system  # Slow to import.

        try:
            return load_design_system(self.design_system)
        except DesignSystemError as error:
            raise CommandError(error) from None

    def model_variables(self) -> dict[str, str]:
        """The GENUI_LLM_* variables for the model flags. Without a flag, a key in the environment is never used."""
        if not (self.provider or self.model or self.api_key):
            return {}
        if not (model := self.model or settings.LLM_MODEL):
            raise CommandError("Name the model too, with --model.")
        set_provider = settings.LLM_PROVIDER or ("" if settings.LLM_BASE_URL else "openai")
        by_name = (
            None if settings.LLM_PROVIDER or settings.LLM_BASE_URL else _PROVIDER_OF_FAMILY.get(model.split("-")[0])
        )
        provider = (self.provider or by_name or set_provider).lower()
        # A key or URL that was set for one provider must not go to another.
        is_as_set = provider == set_provider or not (settings.LLM_PROVIDER or settings.LLM_MODEL)
        url, key = (settings.LLM_BASE_URL, settings.LLM_API_KEY) if is_as_set else ("", "")
        usual_key = next(filter(None, map(os.environ.get, _KEY_VARIABLES.get(provider, ()))), "")
        return {
            "GENUI_LLM_PROVIDER": provider,
            "GENUI_LLM_MODEL": model,
            "GENUI_LLM_BASE_URL": url or os.environ.get(_URL_VARIABLES.get(provider, ""), ""),
            "GENUI_LLM_API_KEY": self.api_key or key or usual_key,
        }


def url_from_stdin() -> str:
    """Reads the upstream's URL from stdin, where another `wrap` or a similar program prints it once it is ready."""
    deadline, line = time.monotonic() + STDIN_SECONDS, b""
    while not (line.strip() and line.endswith(b"\n")) and len(line) < 8000:
        if not select.select([sys.stdin], [], [], max(deadline - time.monotonic(), 0))[0]:
            raise CommandError(f"No URL came on stdin within {STDIN_SECONDS} s.")
        if not (byte := os.read(sys.stdin.fileno(), 1)):
            break
        line += byte
    if not line.strip():
        raise CommandError("Name the upstream with --upstream or --upstream-url, or pipe its URL in. Stdin had none.")
    return line.decode(errors="replace").strip()


def drain_stdin() -> None:
    """Discards the rest of stdin, or the program that writes to it would stall once the pipe is full."""

    def drain() -> None:
        while os.read(sys.stdin.fileno(), 65536):
            pass

    threading.Thread(target=drain, daemon=True).start()
