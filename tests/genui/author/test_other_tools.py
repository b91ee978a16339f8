"""What a prompt says about the tools that a view queries or could call."""

from dataclasses import replace

from genui.author import GenerationInputs, Prompts, generation_key
from genui.author.other_tools import choose_tools
from genui.author.prompt_data import PromptData
from genui.author.requests import FULL, SHORTEST, edits_request
from genui.llm.providers import ModelConfig
from genui.llm.tokens import count_tokens
from tests.genui.edits.orders import stack
from tests.genui.edits.tickets import APP, OPENER, SAMPLES, STOCK, STOCK_QUERY, TABLE, TOOLS, by_name, sample, tool

INPUTS = GenerationInputs(
    {"version": 1, "root": TABLE | {"detail": OPENER}},
    TOOLS["list_tickets"],
    "Let me write comments",
    samples=SAMPLES["list_tickets"],
    other_tools={name: each for name, each in TOOLS.items() if name != "list_tickets"},
    other_samples=SAMPLES,
)


def prompt_for(inputs, size=FULL):
    return "\n".join(message["content"] for message in edits_request(PromptData(inputs), Prompts(), size).messages)


def test_the_prompt_has_each_tools_mapping_and_the_fields_of_each_query():
    prompt = prompt_for(INPUTS)
    assert '"arguments":["number","body"],"forARow":["number from the row\'s number"]' in prompt
    assert '"arguments":["shelf","page"],"readOnly":true' in prompt
    assert '"record of get_ticket":{' in prompt
    assert '"detail":["query"]' in prompt


def test_a_secret_in_a_querys_sample_is_redacted():
    samples = {"count_stock": [sample([STOCK[0] | {"api_key": "hunter2-hunter2", "shelf": "hunter2-hunter2"}] * 2)]}
    prompt = prompt_for(
        GenerationInputs({"root": STOCK_QUERY}, APP.definition, other_tools=TOOLS, other_samples=samples)
    )
    assert '"answerOf":"count_stock"' in prompt
    assert "hunter2" not in prompt


def test_of_many_tools_those_asked_for_in_use_or_about_the_same_things_are_chosen():
    many = INPUTS.other_tools | by_name(*(tool(f"about_{n}") for n in range(40)))
    chosen = choose_tools(replace(INPUTS, other_tools=many), 5)
    assert chosen == ["add_comment", "close_ticket", "create_ticket", "get_ticket", "list_comments"]


def test_an_app_with_many_wide_queries_still_fits_a_small_context():
    tools = by_name(*(tool(f"report_{n}", reads=True) for n in range(6)))
    wide = [sample([{f"c{n}": n for n in range(50)}] * 2)]
    root = stack(*({"type": "query", "tool": name, "show": {"type": "list"}} for name in tools))
    inputs = GenerationInputs(
        {"root": root}, APP.definition, other_tools=tools, other_samples=dict.fromkeys(tools, wide)
    )
    assert count_tokens(prompt_for(inputs, SHORTEST)) < 2000


def test_a_new_sample_of_a_queried_tool_changes_the_cache_key():
    inputs = [INPUTS, replace(INPUTS, other_samples={})]
    assert len({generation_key(each, ModelConfig("small"), Prompts()) for each in inputs}) == 2
