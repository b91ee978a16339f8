"""The playground's agent against a stand-in for each provider."""

import pytest

from tests.studio.playground.conftest import READ_ONLY, said
from tests.support.providers import STAND_INS, Call, DeepSeek, Ollama, OpenAI, functions_in
from tests.support.upstreams import ScriptedUpstream, tool

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

ODD_SCHEMA = {
    "type": "object",
    "properties": {"tags": {"type": "array", "maxItems": 1000}},
    "anyOf": [{"properties": {"text": {"type": "string"}}}, {"required": ["tags"]}],
}
# They are the client's own, which costs the studio less than an upstream's and takes the same way to the model.
MANY_TOOLS = [{"name": f"t{number}", "description": "T", "parameters": {}} for number in range(129)]


@pytest.fixture
def upstream():
    with ScriptedUpstream([tool("look.up", **READ_ONLY) | {"inputSchema": ODD_SCHEMA}]) as scripted:
        yield scripted


@pytest.fixture
def use(settings):
    def use(provider):
        for name, value in provider.settings.items():
            setattr(settings, name, value)
        return provider

    return use


def test_each_provider_completes_a_call_among_130_tools_with_an_odd_schema(agent, endpoint, use, subtests):
    name = endpoint.entries.get().name
    for kind in STAND_INS:
        with subtests.test(kind.__name__), use(kind()) as provider:
            provider.will_answer(Call(name, {"text": "found"}), "There.")
            run = agent.run("Look it up", tools=MANY_TOOLS)
            assert (run[-1]["type"], run.results, run.text) == ("RUN_FINISHED", ["found"], "There."), run[-1]
            left_out = run.of("STATE_DELTA")[-1]["delta"][0]["value"].get("toolsLeftOut", {})
            assert list(left_out) == (["t127", "t128"] if issubclass(kind, OpenAI) else [])
            assert functions_in(provider.bodies[-1])[-1]["parameters"]["properties"].keys() == {"tags", "text"}
            if kind is DeepSeek:
                assert provider.bodies[-1]["messages"][-2]["reasoning_content"] == "Let me see."

    with use(Ollama(context_length=4096)) as provider:
        provider.will_answer("Half a thought.")
        run = agent.run(messages=[*run.history[:2], run.history[2] | {"content": "row " * 500}, said("word " * 9000)])
        assert (run[-1]["code"], run.text) == ("context", "Half a thought.")
