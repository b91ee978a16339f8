import httpx2
import pytest

from genui.author import Prompts, write_view
from genui.checks import Subject, check_view
from genui.llm.model import Model
from tests.support.model import ScriptedModel


@pytest.fixture
def scripted():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def generate(scripted):
    """A whole generation, through the real client and the static checks."""

    def run(inputs, replies, *, prompts=None, on_progress=lambda _: None, **config):
        def check(spec):
            return check_view(Subject(spec, inputs.definition, inputs.samples, inputs.other_tools), None)

        scripted.will_answer(*replies)
        with httpx2.Client() as client:
            model = Model(scripted.config(**config), client)
            return write_view(inputs, model, check=check, prompts=prompts or Prompts(), on_progress=on_progress)

    return run
