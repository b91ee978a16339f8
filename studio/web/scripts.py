from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString


@cache
def script(name: str) -> SafeString:
    """One of the studio's own, for a page that can fetch nothing."""
    return SafeString(Path(str(finders.find(f"studio/{name}"))).read_text(encoding="utf-8"))
