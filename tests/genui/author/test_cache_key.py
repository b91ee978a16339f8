import re
import subprocess
import sys
from dataclasses import replace

import pytest

from genui.author import GenerationInputs, Prompts, generation_key
from genui.checks import Sample
from genui.llm.providers import ModelConfig
from genui.spec import STANDARD_SPEC

SAMPLE = Sample("First", {"city": "Ely"}, {"structuredContent": {"a": 1, "b": 2}})
INPUTS = GenerationInputs(
    STANDARD_SPEC, {"name": "orders", "description": "Orders."}, "sort it", ["a", "b"], [SAMPLE] * 3
)
CONFIG = ModelConfig("small", base_url="http://127.0.0.1/v1", api_key="one-key")


def key(config=CONFIG, prompts=None, **changes):
    return generation_key(replace(INPUTS, **changes), config, prompts or Prompts())


@pytest.mark.parametrize(
    "changes",
    [
        {"definition": {"name": "sales", "description": "Orders."}},
        {"definition": {"name": "orders", "description": "Open orders."}},
        {"instruction": ""},
        {"history": ["b", "a"]},
        {"spec": STANDARD_SPEC | {"title": "Orders"}},
        {"samples": [SAMPLE]},
        {"samples": [replace(SAMPLE, result={"structuredContent": {"b": 2, "a": 1}})] * 3},
        {"other_tools": {"refund": {"name": "refund"}}},
        {"style_guide": "Be brief."},
        {"allows_custom": False},
        {"config": replace(CONFIG, name="large")},
        {"config": replace(CONFIG, base_url="http://127.0.0.1/v2")},
    ],
)
def test_what_shapes_the_answer_changes_the_key(changes):
    assert key(**changes) != key()


@pytest.mark.parametrize(
    "changes",
    [
        {"definition": {"description": "Orders.", "name": "orders"}},
        {"instruction": " sort it\n"},
        {"samples": [replace(SAMPLE, name="Renamed")] * 3},
        {"samples": [SAMPLE] * 4},
        {"secrets": ["another-secret"]},
        {"config": replace(CONFIG, api_key="rotated", timeout=5)},
    ],
)
def test_nothing_else_does(changes):
    assert key(**changes) == key()


def test_an_overridden_prompt_changes_the_key(tmp_path):
    (tmp_path / "first.md").write_text("Improve it.")
    assert key(prompts=Prompts(tmp_path)) != key()


def test_another_process_finds_the_same_key_without_loading_the_client():
    script = f"import sys; from {__name__} import key; print(key(), 'openai' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [key(), "False"]
    assert re.fullmatch("[0-9a-f]{64}", key())
