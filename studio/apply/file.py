"""The file that `apply` reads."""

import os
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from django.core.management import CommandError
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from studio.upstream import target as targets
from studio.upstream.tool_filter import ToolFilter

Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+([_-][a-z0-9]+)*$", max_length=40)]

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class OAuthPlan(_Table):
    holder: Literal["team", "user", "machine"]
    client_id: str = ""
    client_secret: str = ""
    scopes: str = ""
    allow_issuer_mismatch: bool = False


class ServerPlan(_Table):
    name: Annotated[str, StringConstraints(min_length=1, max_length=80)] | None = None
    url: str = ""
    transport: Literal["http", "sse"] = "http"
    token: str = ""
    headers: dict[str, str] = {}
    oauth: OAuthPlan | None = None
    command: str = ""
    env: dict[str, str] = {}
    cwd: str = ""
    include_tools: list[str] = []
    exclude_tools: list[str] = []
    trusted: bool = False
    stateful: bool = False
    shared: bool = False
    timeout_seconds: int = Field(targets.DEFAULT_TIMEOUT_SECONDS, ge=1, le=targets.MAX_TIMEOUT_SECONDS)
    concurrency: int = Field(targets.DEFAULT_CONCURRENCY, ge=1, le=targets.MAX_CONCURRENCY)

    def target(self) -> targets.Target:
        """Raises InvalidTargetError."""
        if bool(self.url) == bool(self.command):
            raise targets.InvalidTargetError("Give either a url or a command.")
        tools = ToolFilter.of(self.include_tools, self.exclude_tools)
        if self.command:
            program = targets.parse_command(self.command)
            directory = os.path.expanduser(self.cwd)  # noqa: PTH111 - keeps "" empty
            return replace(program, environment=program.environment | self.env, directory=directory, tools=tools)
        headers = targets.parse_headers("\n".join(f"{name}: {value}" for name, value in self.headers.items()))
        oauth = targets.OAuthSettings(**self.oauth.model_dump()) if self.oauth else None
        headers |= targets.parse_token(self.token)
        target = targets.HttpTarget(self.transport, targets.parse_url(self.url), headers, True, oauth, tools)
        targets.check_sign_in(target)
        return target


class AppPlan(_Table):
    description: str


class ToolPlan(_Table):
    name: str | None = None
    description: str = ""
    fixed: dict[str, Any] = {}
    hidden: list[str] = []
    visibility: Literal["", "both", "model", "app"] = ""
    view: Literal["", "ours", "off"] = ""
    pin: int | None = Field(default=None, ge=1, le=10**9)


class EndpointPlan(_Table):
    access: Literal["token", "oauth", "open"] = "token"
    policy: Literal["approved", "latest"] = "approved"
    takes_new_tools: bool = False
    holds_changes: bool = False
    allowed_origins: list[str] = []
    requests_per_minute: int = Field(3000, ge=0, le=10_000_000)
    street_tiles: bool = False
    generates_on_demand: bool = False
    offers_ui_tools: bool = False
    dialect: Literal["mcp-apps", "openai", "mcp-ui", "remote-dom", "a2ui", "a2ui-v0.8"] = "mcp-apps"
    design_system: str = ""
    accent: str = ""
    offers_builder_tools: bool = False
    image_domains: list[str] = []
    widget_domains: list[str] = []
    shares: list[str] = []
    tools: dict[str, ToolPlan] = {}
    apps: dict[str, ToolPlan] = {}


class Plan(_Table):
    team: Slug
    accent: str | None = None
    servers: dict[Slug, ServerPlan] = {}
    apps: dict[str, AppPlan] = {}
    endpoints: dict[Slug, EndpointPlan] = {}


def read_plan(file: Path) -> Plan:
    try:
        return Plan.model_validate(_filled(tomllib.loads(file.read_text("utf-8-sig"))))
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise CommandError(f"{file} is not TOML in UTF-8: {error}.") from None
    except ValidationError as error:  # Pydantic's own message would quote the values, which may be secrets.
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
        raise CommandError("\n".join([f"{file} has faults:", *faults])) from None


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each) for each in value]
    if isinstance(value, str):
        return _VARIABLE.sub(_variable, value)
    return value if isinstance(value, int | float) else value.isoformat()


def _variable(match: re.Match[str]) -> str:
    is_escaped, name = match.groups()
    if is_escaped:
        return match[0][1:]
    if not os.environ.get(name):
        raise CommandError(f"The file needs the variable {name}, which is not set.")
    return os.environ[name]
