import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django import forms

from studio.models import Server
from studio.queries.servers import stored_target
from studio.upstream import target as targets
from studio.upstream.tool_filter import ToolFilter
from studio.web.forms.fields import CODE

T = TypeVar("T")
_KEEP_STORED = "Leave empty to keep the stored value."


class ServerForm(forms.Form):
    name = forms.CharField(max_length=80, widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "off"}))
    transport = forms.ChoiceField(initial=Server.Transport.HTTP, widget=forms.RadioSelect)
    url = forms.CharField(
        label="URL",
        required=False,
        max_length=4000,
        widget=forms.TextInput(attrs=CODE | {"placeholder": "https://example.com/mcp"}),
    )
    token = forms.CharField(
        label="Bearer token",
        required=False,
        max_length=8000,
        help_text="Optional.",
        # The token is sent back to the browser only after a failed attempt, before anything is stored.
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}, render_value=True),
    )
    headers = forms.CharField(
        required=False,
        max_length=16000,
        help_text="Optional. One on each line.",
        widget=forms.Textarea(attrs=CODE | {"rows": 2, "placeholder": "X-Api-Key: …"}),
    )
    sign_in = forms.ChoiceField(label="Authentication", required=False, choices=Server.SignIn.choices)
    client_id = forms.CharField(
        label="Client ID",
        required=False,
        max_length=1000,
        help_text="Needed for client credentials, and where the studio cannot register itself.",
        widget=forms.TextInput(attrs=CODE),
    )
    client_secret = forms.CharField(
        required=False,
        max_length=4000,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}, render_value=True),
    )
    scopes = forms.CharField(
        required=False,
        max_length=2000,
        help_text="Optional. The default is the scopes that the server asks for.",
        widget=forms.TextInput(attrs=CODE),
    )
    allow_issuer_mismatch = forms.BooleanField(
        label="Allow a mismatched issuer",
        required=False,
        help_text="Only for a server that you trust and that fails without it, as Atlassian's may. It needs an owner.",
    )
    command = forms.CharField(
        required=False,
        max_length=8000,
        help_text="The program and its arguments, quoted as in a shell.",
        widget=forms.TextInput(attrs=CODE | {"placeholder": "uvx mcp-server-time --local-timezone UTC"}),
    )
    directory = forms.CharField(
        label="Folder",
        required=False,
        max_length=4000,
        help_text="Optional. The program runs in this folder, or else in the home folder.",
        widget=forms.TextInput(attrs=CODE),
    )
    environment = forms.CharField(
        required=False,
        max_length=32000,
        help_text="Optional. One variable on each line. The program gets none of the studio's own settings.",
        widget=forms.Textarea(attrs=CODE | {"rows": 3, "placeholder": "API_KEY=…"}),
    )

    target: targets.Target
    """Set once the form is valid."""

    def __init__(self, data: Any, *, allow_stdio: bool, is_owner: bool, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.allow_stdio = allow_stdio
        self.fields["allow_issuer_mismatch"].disabled = not is_owner
        transport: Any = self.fields["transport"]
        transport.choices = [c for c in Server.Transport.choices if allow_stdio or c[0] != Server.Transport.STDIO]
        transport.error_messages["invalid_choice"] = (
            "Choose Streamable HTTP or SSE. Only operators may add stdio servers."
        )

    def clean(self) -> None:
        transport = self.cleaned_data.get("transport")
        if transport == Server.Transport.STDIO:
            command = self._parse("command", self._read_command)
            environment = self._parse("environment", targets.parse_environment)
            if command and environment is not None:
                directory = os.path.expanduser(self.cleaned_data.get("directory", ""))  # noqa: PTH111 - keeps "" empty
                self.target = replace(command, environment=command.environment | environment, directory=directory)
        elif transport:
            url = self._parse("url", self._read_url)
            token = self._parse("token", targets.parse_token)
            headers = self._parse("headers", targets.parse_headers)
            if token and headers and "authorization" in map(str.lower, headers):
                self.add_error("headers", "Give either a bearer token or an Authorization header, not both.")
            elif url and token is not None and headers is not None:
                self.target = targets.HttpTarget(transport, url, headers | token, oauth=self._read_oauth(url))
                try:
                    targets.check_sign_in(self.target)
                except targets.InvalidTargetError as error:
                    self.add_error("sign_in", str(error))

    def _read_oauth(self, url: str) -> targets.OAuthSettings | None:
        given = {name: self.cleaned_data.get(name, "") for name in ("client_id", "client_secret", "scopes")}
        given["allow_issuer_mismatch"] = self.cleaned_data.get("allow_issuer_mismatch", False)
        return targets.OAuthSettings(holder, **given) if (holder := self.cleaned_data.get("sign_in")) else None

    def _read_command(self, text: str) -> targets.StdioTarget:
        return targets.parse_command(text)

    def _read_url(self, text: str) -> str:
        return targets.parse_url(text)

    def _parse(self, field: str, parse: Callable[[str], T]) -> T | None:
        if field in self.errors:
            return None
        try:
            return parse(self.cleaned_data[field])
        except targets.InvalidTargetError as error:
            self.add_error(field, str(error))
            return None


class ServerChangeForm(ServerForm):
    """Edits a server. Stored credentials are never shown, so an empty field keeps the stored value."""

    forget = forms.BooleanField(required=False)
    include_tools = forms.CharField(
        label="Only these tools",
        required=False,
        max_length=32000,
        help_text="Optional. One name on each line, where * stands for any text. Empty means every tool.",
        widget=forms.Textarea(attrs=CODE | {"rows": 2}),
    )
    exclude_tools = forms.CharField(
        label="Switched-off tools",
        required=False,
        max_length=32000,
        help_text="Optional. The studio neither lists nor calls these.",
        widget=forms.Textarea(attrs=CODE | {"rows": 2}),
    )

    def __init__(self, data: Any, *, allow_stdio: bool, is_owner: bool, server: Server) -> None:
        initial = {"name": server.name, "transport": server.transport}
        super().__init__(data, allow_stdio=allow_stdio, is_owner=is_owner, initial=initial)
        self.stored = stored = stored_target(server)
        is_program = isinstance(stored, targets.StdioTarget)
        self.kept = (
            {} if stored is None else stored.environment if isinstance(stored, targets.StdioTarget) else stored.headers
        )
        self.fields["forget"].label = f"Remove the stored {', '.join(self.kept)}"
        if isinstance(stored, targets.HttpTarget) and (oauth := stored.oauth):
            self.initial = {
                **self.initial,
                "sign_in": oauth.holder,
                "client_id": oauth.client_id,
                "scopes": oauth.scopes,
                "allow_issuer_mismatch": oauth.allow_issuer_mismatch,
            }
            self.fields["client_secret"].help_text = _KEEP_STORED
        if stored:
            shown = {"include_tools": "\n".join(stored.tools.include), "exclude_tools": "\n".join(stored.tools.exclude)}
            shown["directory"] = stored.directory if isinstance(stored, targets.StdioTarget) else ""
            self.initial = {**self.initial, **shown}
            if self.is_bound:  # A request that lacks one of these fields leaves its value as it is.
                self.data = shown | {name: self.data[name] for name in self.data}
            address = self.fields["command" if is_program else "url"]
            address.widget.attrs["placeholder"], address.help_text = server.address, _KEEP_STORED
        if server.transport == Server.Transport.STDIO and not allow_stdio:
            self.fields = {"name": self.fields["name"]}

    def clean(self) -> None:
        super().clean()
        if self.errors or "transport" not in self.fields:
            return
        lists = (self.cleaned_data[name].splitlines() for name in ("include_tools", "exclude_tools"))
        self.target = replace(self.target, tools=ToolFilter.of(*lists))
        if self.cleaned_data["forget"]:
            return
        match self.target, self.stored:
            case targets.StdioTarget() as new, targets.StdioTarget():
                self.target = replace(new, environment=self.kept | new.environment)
            case targets.HttpTarget() as new, targets.HttpTarget() as stored:
                given = {name.lower() for name in new.headers}
                given |= {"authorization"} if new.oauth else set()
                kept = {name: value for name, value in self.kept.items() if name.lower() not in given}
                if kept and new.url != stored.url:  # An editor could otherwise send them to their own server.
                    self.add_error(
                        "url", f"The stored {', '.join(kept)} is for another URL. Enter it again, or remove it."
                    )
                self.target = replace(new, headers=kept | new.headers)

    def _read_command(self, text: str) -> targets.StdioTarget:
        if isinstance(self.stored, targets.StdioTarget) and not text:
            return replace(self.stored, environment={})
        return super()._read_command(text)

    def _read_url(self, text: str) -> str:
        return self.stored.url if isinstance(self.stored, targets.HttpTarget) and not text else super()._read_url(text)

    def _read_oauth(self, url: str) -> targets.OAuthSettings | None:
        """Keeps the stored client secret and issuer only while the URL and the client id are unchanged."""
        new = super()._read_oauth(url)
        old = self.stored.oauth if isinstance(self.stored, targets.HttpTarget) and self.stored.url == url else None
        if new and not old and self.fields["allow_issuer_mismatch"].disabled:  # An owner allowed it for the old URL.
            return replace(new, allow_issuer_mismatch=False)
        if new and old and new.client_id == old.client_id and not new.client_secret:
            return replace(new, client_secret=old.client_secret, issuer=old.issuer)
        return new


class CallLimitsForm(forms.Form):
    timeout_seconds = forms.IntegerField(label="Timeout in seconds", min_value=1, max_value=targets.MAX_TIMEOUT_SECONDS)
    concurrency = forms.IntegerField(label="Concurrent calls", min_value=1, max_value=targets.MAX_CONCURRENCY)
    is_stateful = forms.BooleanField(
        label="Stateful server",
        required=False,
        help_text="Each session gets a connection of its own, as a browser or a shopping cart needs.",
    )
