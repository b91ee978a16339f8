"""What every folder of genui/components must hold. A new folder is covered without being listed."""

import subprocess
import sys
from pathlib import Path

import pytest
from pydantic.alias_generators import to_camel

import genui.components
from genui.checks import check_view
from genui.edits import all_edits
from genui.spec import validate_spec
from genui.spec.catalog import DECLARATIONS, optional_module
from tests.genui.checks.support import subject_of_example

ROOT = Path(genui.components.__file__).parent
FOLDERS = sorted(path.name for path in ROOT.iterdir() if path.is_dir() and path.name != "__pycache__")

each_folder = pytest.mark.parametrize("name", FOLDERS)


@each_folder
def test_a_folder_declares_its_component_and_describes_each_property(name):
    declaration = DECLARATIONS[name]
    assert declaration.__doc__
    assert [key for key, field in declaration.model_fields.items() if not field.description] == ["type"]


@each_folder
def test_a_folder_has_examples_that_are_valid_and_pass_the_static_checks(name):
    examples = DECLARATIONS[name].examples
    assert {example.component for example in examples} == {name}
    for example in examples:
        assert validate_spec(example.spec) == example.spec
        assert check_view(subject_of_example(example), None).faults == []


@each_folder
def test_a_folder_names_only_properties_that_its_component_has(name):
    declaration = DECLARATIONS[name]
    facts = ["template_properties", "nested_properties", "code_properties", "prunable", "openers", "property_nouns"]
    named = {key.removesuffix("[]") for fact in facts for key in vars(declaration).get(fact, ())}
    properties = {field.alias or to_camel(key) for key, field in declaration.model_fields.items()}
    assert named | {declaration.columns_property or "type"} <= properties
    assert declaration.losses.keys() <= {"outline", "a2ui", "remote-dom", "openai"}


@each_folder
def test_a_folders_checks_define_only_functions_that_are_called(name):
    module = optional_module(name, "checks")
    functions = (
        {key for key, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__}
        if module
        else set()
    )
    public = {key for key in functions if not key.startswith("_")}
    assert public <= {"own_scope", "check_bindings", "url_faults"}
    assert ("url_faults" in public) == bool(DECLARATIONS[name].code_properties)


def test_each_edit_of_a_folder_is_in_the_tests_of_its_component():
    own = {op: kind.__module__.split(".")[2] for op, kind in all_edits().items() if ".components." in kind.__module__}
    assert set(own.values()) == {path.parent.name for path in ROOT.glob("*/edits.py")}
    for op, name in own.items():
        tests = Path(__file__).parent.glob(f"test_{name}*.py")
        assert any(f'"{op}"' in path.read_text(encoding="utf-8") for path in tests), op


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.strip()


def test_loading_the_declarations_imports_neither_edits_nor_checks():
    program = (
        "import sys, genui.spec; print([name for name in sys.modules if {'edits', 'checks'} & {*name.split('.')}])"
    )
    assert run(program) == "[]"


def test_a_components_edits_are_found_even_if_their_module_is_imported_first():
    program = "import genui.components.chart.edits, genui.edits; print('add_chart' in genui.edits.all_edits())"
    assert run(program) == "True"
