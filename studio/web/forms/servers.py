from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from django import forms

from studio.models import Server
from studio.upstream import target as targets
from studio.web.forms.fields import CODE

T = TypeVar("T")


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
        # It comes back only with a failed attempt, before anything is stored.
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}, render_value=True),
    )
    headers = forms.CharField(
        required=False,
        max_length=16000,
        help_text="Optional. One on each line.",
        widget=forms.Textarea(attrs=CODE | {"rows": 2, "placeholder": "X-Api-Key: …"}),
    )
    command = forms.CharField(
        required=False,
        max_length=8000,
        help_text="The program and its arguments, quoted as in a shell. It runs in the home folder.",
        widget=forms.TextInput(attrs=CODE | {"placeholder": "uvx mcp-server-time --local-timezone UTC"}),
    )
    environment = forms.CharField(
        required=False,
        max_length=32000,
        help_text="Optional. One variable on each line. The program gets none of the studio's own settings.",
        widget=forms.Textarea(attrs=CODE | {"rows": 3, "placeholder": "API_KEY=…"}),
    )

    target: targets.Target
    """Set once the form is valid."""

    def __init__(self, data: Any, *, allow_stdio: bool) -> None:
        super().__init__(data)
        self.allow_stdio = allow_stdio
        transport: Any = self.fields["transport"]
        transport.choices = [c for c in Server.Transport.choices if allow_stdio or c[0] != Server.Transport.STDIO]
        transport.error_messages["invalid_choice"] = (
            "Choose Streamable HTTP or SSE. Only operators may add stdio servers."
        )

    def clean(self) -> None:
        transport = self.cleaned_data.get("transport")
        if transport == Server.Transport.STDIO:
            command = self._parse("command", targets.parse_command)
            environment = self._parse("environment", targets.parse_environment)
            if command and environment is not None:
                self.target = replace(command, environment=command.environment | environment)
        elif transport:
            url = self._parse("url", targets.parse_url)
            token = self._parse("token", targets.parse_token)
            headers = self._parse("headers", targets.parse_headers)
            if token and headers and "authorization" in map(str.lower, headers):
                self.add_error("headers", "Give either a bearer token or an Authorization header, not both.")
            elif url and token is not None and headers is not None:
                self.target = targets.HttpTarget(transport, url, headers | token)

    def _parse(self, field: str, parse: Callable[[str], T]) -> T | None:
        if field in self.errors:
            return None
        try:
            return parse(self.cleaned_data[field])
        except targets.InvalidTargetError as error:
            self.add_error(field, str(error))
            return None
