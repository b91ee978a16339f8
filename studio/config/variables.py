"""Reads `GENUI_*` variables by their kind. A bad value raises an error that names the variable."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values

PREFIX = "GENUI_"


def given_variables() -> dict[str, str | None]:
    try:
        return {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f".env cannot be read: {error}. It must be a text file in UTF-8.") from None


class Variables:
    def __init__(self, found: Mapping[str, str | None]) -> None:
        self._found = found

    def text(self, name: str) -> str:
        return (self._found.get(PREFIX + name) or "").strip()

    def url(self, name: str, *schemes: str) -> str:
        url = self.text(name)
        if url and not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ImproperlyConfigured(f"{PREFIX}{name} must be a URL that starts with {schemes[0]}://.")
        if not _is_well_formed(url):
            raise ImproperlyConfigured(
                f"{PREFIX}{name} has a bad host or port. In a password, write @ as %40, / as %2F and # as %23."
            )
        return url

    def number(self, name: str) -> int | None:
        text = self._matching(name, r"[1-9][0-9]{0,14}", "a whole number above 0")
        return int(text) if text else None

    def seconds(self, name: str, default: int) -> int:
        return int(self._matching(name, r"[1-9][0-9]{0,5}", "from 1 to 999999 seconds") or default)

    def amount(self, name: str, default: int) -> int:
        return int(self._matching(name, r"[0-9]{1,4}", "a whole number from 0 to 9999") or default)

    def count(self, name: str, default: int) -> int:
        return int(self._matching(name, r"[1-9][0-9]{0,3}", "a whole number from 1 to 9999") or default)

    def days(self, name: str, default: int | None) -> int | None:
        """A number of days, or None for "forever"."""
        text = self._matching(name, r"[1-9][0-9]{0,3}|forever", "from 1 to 9999 days, or forever")
        return None if text == "forever" else int(text) if text else default

    def choice(self, name: str, *choices: str) -> str:
        """One of the choices. The first is the default."""
        return self._matching(name, "|".join(choices), " or ".join(choices)) or choices[0]

    def switch(self, name: str) -> bool:
        return self._matching(name, "0|false|1|true", "true or false") in ("1", "true")

    def _matching(self, name: str, pattern: str, wanted: str) -> str:
        """The variable in lower case, which must match the pattern or be empty."""
        if (text := self.text(name).lower()) and not re.fullmatch(pattern, text):
            raise ImproperlyConfigured(f"{PREFIX}{name} must be {wanted}, not {self.text(name)!r}.")
        return text


def _is_well_formed(url: str) -> bool:
    with suppress(ValueError):
        return urlsplit(url).port != 0
    return False
