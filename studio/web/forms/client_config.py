"""The two steps of importing a client's configuration. Nothing is stored or connected to before the second."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django import forms
from django.core.exceptions import BadRequest

from studio.secrets.encryption import UnreadableSecretError, decrypt, encrypt
from studio.upstream.client_config import Entry, InvalidConfigError, decode, read_config
from studio.upstream.client_config.display import secret_placeholders, shown_address, shown_settings
from studio.upstream.client_config.placeholders import Placeholder
from studio.upstream.target import HttpTarget, InvalidTargetError, StdioTarget, Target, target_from
from studio.web.forms.fields import CODE

MAX_FILE_BYTES = 20_000_000
_EXAMPLE = '{\n  "mcpServers": {\n    "shop": { "url": "https://example.com/mcp" }\n  }\n}'


class ConfigForm(forms.Form):
    text = forms.CharField(
        label="Paste the configuration",
        required=False,
        strip=False,
        widget=forms.Textarea(CODE | {"rows": 12, "placeholder": _EXAMPLE}),
    )
    file = forms.FileField(label="Or upload the file", required=False)

    entries: list[Entry]
    """Set once the form is valid."""

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise forms.ValidationError("Either paste a configuration or choose a file.")
        if file and file.size > MAX_FILE_BYTES:
            raise forms.ValidationError(f"The file is larger than {MAX_FILE_BYTES:,} bytes. Paste just its servers.")
        try:
            self.entries = read_config(decode(file.read()) if file else text)
        except InvalidConfigError as error:
            self.add_error("file" if file else "text", str(error))


@dataclass(frozen=True)
class PreviewRow:
    entry: Entry
    notes: list[str]
    choice: forms.BoundField
    inputs: dict[str, forms.BoundField]
    """The input for each placeholder, by its name."""

    @property
    def address(self) -> str:
        return shown_address(self.entry)

    @property
    def settings(self) -> list[str]:
        return shown_settings(self.entry)


class PreviewForm(forms.Form):
    targets: list[tuple[str, Target]]
    """The chosen servers. Set once the form is valid."""

    def __init__(
        self, data: Any, entries: Sequence[Entry], *, known: Iterable[Target | None], allow_stdio: bool
    ) -> None:
        super().__init__(data, use_required_attribute=False)
        self.rows = []
        places = {_place(target) for target in known if target}
        for index, entry in enumerate(entries):
            is_forbidden = isinstance(entry.template, StdioTarget) and not allow_stdio
            cautions = {
                "Only an operator may add this server, since it runs a program on the studio's machine.": is_forbidden,
                "The team has this server already.": _place_of(entry) in places,
                "This server is disabled in the configuration.": entry.is_disabled,
            }
            notes = [caution for caution, applies in cautions.items() if applies]
            is_possible = bool(entry.template) and not is_forbidden
            choice = forms.BooleanField(required=False, initial=is_possible and not notes, disabled=not is_possible)
            secrets = secret_placeholders(entry)
            values = {
                each.name: self._add(f"value{index}_{number}", _value_field(each, is_secret=each.name in secrets))
                for number, each in enumerate(entry.placeholders if is_possible else ())
            }
            self.rows.append(PreviewRow(entry, entry.notes + notes, self._add(f"server{index}", choice), values))

    def clean(self) -> None:
        self.targets = []
        for row in (row for row in self.rows if self.cleaned_data[row.choice.name]):
            values = {name: self.cleaned_data.get(field.name, "") for name, field in row.inputs.items()}
            missing = [each.name for each in row.entry.placeholders if each.default is None and not values[each.name]]
            for name in missing:
                self.add_error(row.inputs[name].name, "Fill this in, or leave the server out.")
            try:
                self.targets += [] if missing else [(row.entry.name, row.entry.target(values))]
            except InvalidTargetError as error:
                self.add_error(row.choice.name, str(error))
        if not (self.targets or self.errors):
            raise forms.ValidationError("Choose at least one server.")

    def _add(self, name: str, field: forms.Field) -> forms.BoundField:
        self.fields[name] = field
        return self[name]


def seal(entries: Sequence[Entry]) -> str:
    """Encrypts the entries, so that the preview's form can carry them without revealing their credentials."""
    return encrypt(json.dumps({"import": [asdict(entry) for entry in entries]}))


def unseal(sealed: str) -> list[Entry]:
    try:
        entries = json.loads(decrypt(sealed))["import"]
        return [Entry(**each | {"template": each["template"] and target_from(each["template"])}) for each in entries]
    except (UnreadableSecretError, ValueError, KeyError, TypeError):
        raise BadRequest("This is not the preview of an import.") from None


def _value_field(placeholder: Placeholder, *, is_secret: bool) -> forms.Field:
    widget: forms.Widget = forms.TextInput(CODE)
    if is_secret:
        widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
    advice = "" if placeholder.default is None else "Optional: the configuration has a default."
    return forms.CharField(label=placeholder.name, required=False, max_length=8000, widget=widget, help_text=advice)


def _place_of(entry: Entry) -> tuple[str, ...] | None:
    try:
        return _place(entry.target({}))
    except InvalidTargetError:  # It cannot be read, or its URL is still to be filled in.
        return None


def _place(target: Target) -> tuple[str, ...]:
    return (target.url,) if isinstance(target, HttpTarget) else (target.command, *target.arguments)
