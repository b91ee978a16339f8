"""Joins and minifies the runtime's ES modules, so that installing and running need no Node."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from genui.bundler.linking import link
from genui.bundler.modules import BundleError, load_modules

__all__ = ["RUNTIME_DIR", "Bundle", "BundleError", "bundle"]

RUNTIME_DIR = Path(__file__).parents[1] / "runtime"
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


@dataclass(frozen=True)
class Bundle:
    script: str
    """A JavaScript expression: an object that maps each entry's path to its exports."""
    style: str


@lru_cache(maxsize=128)
def bundle(*entries: str, root: Path = RUNTIME_DIR) -> Bundle:
    """The entry modules, given by their paths under `root`, with everything that they import."""
    modules = load_modules(root, entries)
    # With one character beyond Latin-1, Python would hold each page at twice its size, and a copy in UTF-8 too.
    return Bundle(
        script=_NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], link(modules, entries)),
        style=_NOT_ASCII.sub(lambda found: f"\\{ord(found[0]):x} ", "".join(module.style for module in modules)),
    )
