"""Shortens variable names, which would otherwise be a quarter of a page.

Within a module every use of a name gets the same new name, so scopes need no analysis. Properties keep their names.
"""

import re
import string
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, product

from genui.bundler.punctuation import join_declarations, tighten
from genui.bundler.syntax import Variable, find_variables

# Globals that start with a capital need no listing. A test fails if the runtime uses another that is missing here.
_GLOBALS = frozenset(
    {"atob", "decodeURIComponent", "document", "encodeURIComponent", "getComputedStyle", "getSelection", "isFinite"}
    | {"isNaN", "addEventListener", "btoa", "cancelAnimationFrame", "clearTimeout", "console", "devicePixelRatio"}
    | {"globalThis", "matchMedia", "navigator", "parseFloat", "parseInt", "performance", "queueMicrotask", "window"}
    | {"requestAnimationFrame", "setTimeout", "structuredClone"}
)
_CAPITALIZED_DECLARATION = re.compile(r"\b(?:const|class|function) ([A-Z]\w*)[={( ]")


def export_names() -> Iterator[str]:
    """Names that no keyword, global or shortened local name has."""
    return map("".join, product(string.ascii_uppercase + "$_", string.ascii_letters + string.digits))


def _local_names() -> Iterator[str]:
    return chain(string.ascii_letters, map("".join, product(string.ascii_lowercase, string.ascii_uppercase)))


def shorten_names(source: str, shared: Mapping[str, str]) -> str:
    """`shared` gives the new names of what the module imports and exports."""
    pieces, own = _analyse(source)
    names = {**dict(zip((name for name in own if name not in shared), _local_names(), strict=False)), **shared}

    def write(piece: str | Variable) -> str:
        if isinstance(piece, str):
            return piece
        name = names.get(piece.name, piece.name)
        return f"{piece.name}:{name}" if piece.is_shorthand else name

    return "".join(map(write, pieces))


@lru_cache(maxsize=512)
def _analyse(source: str) -> tuple[list[str | Variable], list[str]]:
    """A source in pieces, and the names in it that are not globals, the most used first."""
    # These are kept, so equal pieces become one object.
    distinct: dict[str | Variable, str | Variable] = {}
    tightened = join_declarations(list(tighten(list(find_variables(source)))))
    pieces = [distinct.setdefault(piece, piece) for piece in tightened]
    uses = Counter(piece.name for piece in pieces if isinstance(piece, Variable))
    declared = set(_CAPITALIZED_DECLARATION.findall(source))

    def is_global(name: str) -> bool:
        return name in _GLOBALS or (name[0].isupper() and len(name) > 2 and name not in declared)

    return pieces, [name for name, _ in uses.most_common() if not is_global(name)]
