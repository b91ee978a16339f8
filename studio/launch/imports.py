"""Shortens the start of a process. Garbage collection would take a fifth of the imports' time, and free nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import django


@contextmanager
def collection_paused() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def set_django_up() -> None:
    """For a process that needs the catalog too."""
    # These come first, since pydantic searches every loaded module for the source of each of their models.
    preload("genui.spec", "genui.packs.manifest", "genui.builder")
    with collection_paused():
        django.setup()
        gc.freeze()


def preload(*modules: str) -> None:
    """Imports the modules, and keeps what they hold out of every later collection, the one at exit included."""
    with collection_paused():
        for module in modules:
            import_module(module)
        gc.freeze()
