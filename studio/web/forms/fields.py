import json
from typing import Any, NoReturn

from django import forms

from genui.accent import AccentError, parse_accent

CODE = {"class": "code", "spellcheck": "false", "autocomplete": "off", "autocapitalize": "off"}


class WordsField(forms.CharField):
    """A list, typed with spaces or commas between its items."""

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).replace(",", " ").split()


class AccentField(forms.CharField):
    """An optional accent colour. The page's script adds a colour picker."""

    def __init__(self, *, help_text: str) -> None:
        widget = forms.TextInput(CODE | {"placeholder": "#rrggbb", "data-colour": True})
        super().__init__(label="Accent colour", required=False, help_text=help_text, widget=widget)

    def clean(self, value: Any) -> str:
        try:
            return parse_accent(super().clean(value))
        except AccentError as error:
            raise forms.ValidationError(str(error)) from None


class JSONObjectField(forms.CharField):
    """Unlike Django's JSONField, it says where the text goes wrong, and takes an empty object as a value."""

    def clean(self, value: Any) -> Any:
        try:
            parsed = json.loads(super().clean(value), parse_constant=_refuse_constant)
            json.dumps(parsed, allow_nan=False)  # 1e999 is read as infinity.
        except json.JSONDecodeError as error:
            raise forms.ValidationError(
                f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}."
            ) from None
        except (RecursionError, ValueError):
            raise forms.ValidationError("This is nested too deeply, or holds a number that is too large.") from None
        if not isinstance(parsed, dict):
            raise forms.ValidationError("This must be a JSON object.")
        return parsed


def _refuse_constant(name: str) -> NoReturn:
    raise forms.ValidationError(f"{name} is not a JSON value.")
