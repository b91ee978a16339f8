"""Private names of other packages are used only in `*_internals.py`. Ruff's SLF001 finds plain attribute access."""

import ast

import pytest

from tests.support.needs import ROOT


def private_names_in(source):
    """The private names that the source imports, or passes to getattr and its like."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=aliases):
                names = [alias.name for alias in aliases]
            case ast.ImportFrom(module=module, names=aliases):
                names = [f"{module}.{alias.name}" for alias in aliases]
            case ast.Call(func=ast.Name("getattr" | "hasattr" | "setattr"), args=[_, ast.Constant(str(name)), *_]):
                names = [name]
            case _:
                continue
        for name in names:
            if any(part.startswith("_") and not part.endswith("__") for part in name.split(".")):
                yield name


@pytest.mark.parametrize("source", ["import a._b", "from a._b import c", "from a import _b", "getattr(a, '_b', 1)"])
def test_each_kind_of_private_use_is_found(source):
    assert list(private_names_in(source))


def test_only_the_internals_modules_use_private_names():
    paths = [path for package in ("genui", "studio") for path in (ROOT / package).rglob("*.py")]
    others = [path for path in paths if not path.name.endswith("_internals.py")]
    assert [(path, name) for path in others for name in private_names_in(path.read_text())] == []
