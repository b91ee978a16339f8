from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString


@cache
def script(path: str) -> SafeString:
    """The text of one of our static scripts, to inline in a page that can fetch nothing."""
    return SafeString(Path(str(finders.find(path))).read_text(encoding="utf-8"))
