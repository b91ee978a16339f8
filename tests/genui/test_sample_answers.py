"""Which sample answers a call in a preview or a check."""

import pytest

from tests.support.modules import evaluator

FAILED = {"isError": True}
SAMPLES = [
    {"name": "failed", "arguments": {"status": "lost"}, "result": FAILED},
    {"name": "second page", "arguments": {"status": "open", "page": 2}, "result": {}},
    {"name": "open", "arguments": {"status": "open"}, "result": {}},
    {"name": "solved", "arguments": {"status": "solved", "team": None}, "result": {}},
    {"name": "default", "arguments": {}, "result": {}},
]
CASES = {
    "the same arguments": (True, SAMPLES, {"status": "solved"}, "query", ["same call", "solved"]),
    "the most in common": (True, SAMPLES, {"status": "open", "team": "a"}, "query", ["other call", "open"]),
    "nothing that contradicts": (True, SAMPLES, {"status": "new"}, "query", ["other call", "default"]),
    "a failure for its own call": (True, SAMPLES, {"status": "lost"}, "query", ["same call", "failed"]),
    "no failure for another call": (True, SAMPLES[:3], {"status": "new"}, "query", ["other call", "open"]),
    "a page that has a sample": (True, SAMPLES, {"status": "open", "page": "2"}, "page", ["same call", "second page"]),
    "a page that has none": (True, SAMPLES, {"status": "open", "page": 3}, "page", ["last page", None]),
    "a default spelt out": (True, SAMPLES, {"sort": "newest"}, "query", ["same call", "default"]),
    "another than the default": (True, SAMPLES, {"sort": "oldest"}, "query", ["other call", "default"]),
    "no sample": (True, [], {}, "query", ["no sample", None]),
    "a write with a sample": (False, SAMPLES, {"status": "open"}, None, ["not run", "open"]),
    "a write that once failed": (False, SAMPLES[:1], {"status": "lost"}, None, ["not run", None]),
}


@pytest.fixture(scope="module")
def answers():
    script = """(cases) => Promise.all(cases.map(([readOnly, samples, args, purpose]) =>
        answerFromSamples({readOnly, samples, defaults: {sort: "newest"}}, {name: "tickets", args, purpose})))"""
    return dict(zip(CASES, evaluator("../host/sample-answers.js")(script, list(CASES.values())), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_the_best_matching_sample_answers(answers, case):
    assert [answers[case]["kind"], answers[case].get("sample", {}).get("name")] == CASES[case][-1]


def test_paging_ends_and_a_write_succeeds_with_no_sample(answers):
    assert answers["a page that has none"]["result"] == {"content": []}
    said = {"type": "text", "text": "This is a preview, so tickets did not run."}
    assert answers["a write that once failed"]["result"] == {"content": [said]}
