import json
from typing import Any, NoReturn

from django import forms

CODE = {"class": "code", "spellcheck": "false", "autocomplete": "off", "autocapitalize": "off"}


class WordsField(forms.CharField):
    """A list, typed with spaces or commas between its items."""

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).replace(",", " ").split()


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
