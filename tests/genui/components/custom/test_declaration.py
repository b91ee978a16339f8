import re

import pytest

from genui.author.catalog import catalog_summary
from genui.components.custom import CUSTOM_API
from genui.runtime import BUILT
from genui.spec import STANDARD_SPEC, SpecError, has_custom_code, tools_named, validate_spec
from genui.spec.catalog import COMPONENTS
from tests.support.manual import section_of

CUSTOM = {"type": "custom", "html": "<p></p>", "tools": ["move", "maps/geocode"]}


@pytest.mark.parametrize(
    "root",
    [
        CUSTOM,
        {"type": "tabs", "tabs": [{"label": "Board", "children": [CUSTOM]}]},
        {"type": "button", "label": "Go", "tool": "move", "show": CUSTOM},
    ],
)
def test_custom_code_and_its_tools_are_found_wherever_it_is(root):
    spec = validate_spec({"root": root})
    assert has_custom_code(spec)
    assert tools_named(spec) == {"move", "maps/geocode"}


def test_an_argument_that_looks_like_custom_code_is_none():
    spec = validate_spec({"root": {"type": "button", "label": "Go", "tool": "save", "arguments": {"node": CUSTOM}}})
    assert not has_custom_code(spec)
    assert not has_custom_code(STANDARD_SPEC)
    assert tools_named(spec) == {"save"}


@pytest.mark.parametrize(
    ("root", "problem"),
    [
        ({"type": "custom", "script": ""}, '/root: "html" is required.'),
        (CUSTOM | {"tools": "move"}, "/root/tools: Write a list here."),
        (CUSTOM | {"scripts": ""}, 'Did you mean "script"?'),
    ],
)
def test_a_mistake_is_named(root, problem):
    with pytest.raises(SpecError, match=re.escape(problem)):
        validate_spec({"root": root})


def test_a_prompt_without_custom_code_has_every_other_component_and_no_word_of_it():
    prompt = catalog_summary()
    assert [name for name in COMPONENTS if not re.search(rf"\n{name}\+?\(", prompt)] == ["custom"]
    assert not re.search(r"\b(custom|html|script)\b", prompt)


def test_every_colour_that_models_are_told_of_exists():
    declared = set(re.findall(r"(--[\w-]+):", (BUILT.parent / "dom.css").read_text(encoding="utf-8")))
    assert set() < set(re.findall(r"--[\w-]+", CUSTOM_API)) <= declared


def test_models_and_people_are_told_of_the_same_members():
    manual = section_of("docs/extending.md", "Custom code")
    member = re.compile(r"`(?:await )?view\.(\w+)")
    assert set(member.findall(manual)) == set(member.findall(CUSTOM_API))
