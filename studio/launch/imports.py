"""Shortens the start of a process. Garbage collection would take a fifth of the imports' time, and free nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def collection_paused() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def preload_catalog() -> None:
    """Call this before Django's set-up: pydantic searches every loaded module for the source of each component."""
    preload("genui.spec")


def preload(*modules: str) -> None:
    """Imports the modules, and keeps what they hold out of every later collection, the one at exit included."""
    with collection_paused():
        for module in modules:
            import_module(module)
        gc.freeze()
