"""What `genui-studio` says about itself."""

import gc
import re

import pytest

from studio.__main__ import run
from tests.support.manual import section_of


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"], ["backup", "--version"]])
def test_the_version_is_the_studios(arguments, settings, capsys):
    run(arguments)
    assert capsys.readouterr().out == f"{settings.VERSION}\n"


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_the_help_lists_the_commands_that_the_manual_does(arguments, capsys, monkeypatch):
    monkeypatch.setattr("django.setup", lambda: None)  # A second set-up would replace the tests' log handlers.
    run(arguments)
    gc.unfreeze()
    listed = set(re.findall(r"^  (\w+)", capsys.readouterr().out, re.MULTILINE))
    table = section_of("docs/settings.md", "Commands").partition("###")[0]
    assert listed == set(re.findall(r"(?:^\| \[?|FILE`, )`(\w+)", table, re.MULTILINE))
