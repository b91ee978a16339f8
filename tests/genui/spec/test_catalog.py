from pathlib import Path

import jsonschema
import pytest

from genui.runtime import BUILT
from genui.spec import elements, spec_schema, validate_spec
from genui.spec.catalog import COMPONENTS
from genui.spec.examples import EXAMPLES
from genui.spec.reference import reference


def test_the_docs_are_current():
    written = (Path(__file__).parents[3] / "docs/catalog.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python -m genui.spec.reference > docs/catalog.md"


def test_every_component_has_a_renderer_an_example_and_an_element():
    assert {path.parent.name for path in (BUILT.parents[1] / "components").glob("*/render.js")} == set(COMPONENTS)
    assert {example.component for example in EXAMPLES} == set(COMPONENTS)
    assert [element["tagName"] for element in elements()["elements"]] == list(COMPONENTS)


def test_an_element_lists_the_values_of_a_choice():
    stack = elements()["elements"][0]
    direction = next(each for each in stack["attributes"] if each["name"] == "direction")
    assert (stack["category"], direction["type"], direction["values"]) == ("layout", "string", ["column", "row"])


def test_examples_are_valid_as_written_and_by_the_schema():
    jsonschema.Draft202012Validator.check_schema(spec_schema())
    validator = jsonschema.Draft202012Validator(spec_schema())
    for example in EXAMPLES:
        assert validate_spec(example.spec) == example.spec
        validator.validate(example.spec)


@pytest.mark.parametrize("root", [{"type": "tabel"}, {"type": "table", "from": "rows"}, {"type": "auto", "x": 1}])
def test_the_schema_refuses_what_validation_does(root):
    assert not jsonschema.Draft202012Validator(spec_schema()).is_valid({"root": root})
