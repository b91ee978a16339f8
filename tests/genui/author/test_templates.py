import re
from pathlib import Path

import pytest

from genui.author import PromptError, Prompts
from genui.author.steps import STEPS
from genui.author.templates import BUILT_IN


def test_an_override_replaces_one_file_and_changes_the_version(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a prompt.")
    assert Prompts(tmp_path).version == Prompts().version
    (tmp_path / "refine.md").write_text("For $$5: $instruction")
    prompts = Prompts(tmp_path)
    assert prompts.fill("refine", instruction="use $tool") == "For $5: use $tool"
    assert prompts.fill("first") == Prompts().fill("first")
    assert prompts.version != Prompts().version


@pytest.mark.parametrize("name", ["cues.md", "guided.md", "guided-system.md"])
def test_an_override_of_a_prompt_that_an_earlier_release_had_is_ignored(tmp_path, name):
    (tmp_path / name).write_text("$rank = rank*\nsort 9: $rank")
    assert Prompts(tmp_path).version == Prompts().version


def test_the_examples_can_be_turned_off(tmp_path):
    (tmp_path / "examples.md").write_text("")
    assert Prompts(tmp_path).examples == ()


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("refin.md", b"$instruction", "There is no prompt refin.md"),
        ("refine.md", b" ", "refine.md is empty"),
        ("refine.md", b"Do it.", "refine.md must use $instruction"),
        ("refine.md", b"$instruction $user", "cannot use $user. Its placeholders are: $instruction"),
        ("refine.md", b"$instruction for $5", "Write $$"),
        ("refine.md", b"\xff$instruction", "not UTF-8"),
        ("examples.md", b"Request: alone", "a request, and then its answer"),
        ("examples.md", b'Request: paint\n{"edits": [{"op": "paint"}]}', 'no edit "paint"'),
    ],
)
def test_a_bad_override_is_named(tmp_path, name, content, fault):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PromptError, match=re.escape(fault)):
        Prompts(tmp_path)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(PromptError, match=r"Cannot read .*absent"):
        Prompts(tmp_path / "absent")


def test_every_prompt_and_edit_is_documented():
    manual = (Path(__file__).parents[3] / "docs" / "authoring.md").read_text(encoding="utf-8")
    assert [name for name in [*STEPS, *(path.name for path in BUILT_IN.iterdir())] if f"`{name}`" not in manual] == []


def test_the_examples_are_validated_only_once():
    assert Prompts().examples is Prompts().examples
