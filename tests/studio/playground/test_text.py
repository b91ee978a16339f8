"""What the model reads, and what a page is given of what it writes."""

import json
import re

import pytest

from studio.markdown import markdown_tree
from studio.playground.prompt import alias_of, prompt_for
from studio.playground.trimming import text_for_model, trimmed
from tests.support.upstreams import text


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (text('{"a": 1}') | {"structuredContent": {"a": 1}}, '{"a": 1}'),
        (text("Found one.") | {"structuredContent": {"a": "é"}}, 'Found one.\n{"a":"é"}'),
        ({"content": [{"type": "image", "data": "AAAA"}]}, "[Content of the type image, which only the user sees]"),
        ({"content": [{"type": "resource", "resource": {"uri": "file:///a", "text": "Words"}}]}, "Words"),
        (
            {"content": [{"type": "text", "text": "Hi", "annotations": {"audience": ["user"]}}]},
            "(The result is empty.)",
        ),
        ({"content": None}, "(The result is empty.)"),
    ],
)
def test_a_result_as_the_model_reads_it(result, expected):
    assert text_for_model(result) == expected


@pytest.mark.parametrize("large", ["line\n" * 9000, json.dumps({f"k{n}": n for n in range(9000)}), "[" * 90_000])
def test_text_that_has_no_lists_to_thin_keeps_both_ends(large):
    short = trimmed(large, 1000)
    assert (len(short) <= 1000, short[:20], large[-20:] in short) == (True, large[:20], True)


def test_names_that_model_apis_refuse_get_distinct_aliases():
    aliases = {alias_of(name) for name in ("a.b", "a_b", "a/b", "x" * 70 + "1", "x" * 70 + "2")}
    assert len(aliases) == 5
    assert all(re.fullmatch(r"[\w-]{1,64}", alias) for alias in aliases)


def test_only_the_model_that_made_a_call_gets_its_id_signature_and_thoughts_back():
    kept = json.dumps({"model": "first", "id": "theirs", "extra": {"google": "signed"}, "thoughts": ""})
    call = {"id": "ours", "function": {"name": "look", "arguments": "{}"}, "encryptedValue": kept}
    messages = [{"role": "user", "content": "Go"}, {"role": "assistant", "toolCalls": [call]}]
    made = [prompt_for(messages, model)[2]["tool_calls"][0] for model in ("first", "second")]
    assert [(each["id"], "extra_content" in each) for each in made] == [("theirs", True), ("ours", False)]
    assert [prompt_for(messages, model)[2].get("reasoning_content") for model in ("first", "second")] == ["", None]


def test_the_model_hears_that_a_clients_own_tool_failed():
    call = {"id": "1", "function": {"name": "set_theme", "arguments": "{}"}}
    failed = {"role": "tool", "toolCallId": "1", "content": "", "error": "No such theme."}
    prompt = prompt_for([{"role": "assistant", "toolCalls": [call]}, failed], "any")
    assert prompt[-1]["content"] == "Error: No such theme."


def test_markdown_has_no_html_no_image_and_only_web_links():
    tree = markdown_tree("<img src=x onerror=go()> [a](javascript:go()) [b](/t/acme/) ![c](https://example.test/c.png)")
    (tag, _, children) = tree[0]
    elements = [(child[0], child[1]["href"]) for child in children if not isinstance(child, str)]
    assert (tag, elements) == ("p", [("a", "https://example.test/c.png")])
    assert children[0].startswith("<img src=x onerror=go()>")
