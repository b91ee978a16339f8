"""The command, against a scripted model."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.answers import edits, no_change, retitle
from tests.support.model import ScriptedModel, failure

TOOL = r"""
[[tools]]
definition = '{"name": "orders"}'
sample.text = "order,total,tip\nA1,20,1\nA2,35,2"
unseen_sample.text = "order,total\nB7,12\nB8,9"
starts.plain.spec = '{"root": {"type": "table"}}'
"""
CASES = """
[[tools.cases]]
name = "biggest"
kind = "sort"
start = "plain"
say = "biggest first"
has = [{ type = "table", sort = "total desc" }]
may_change = ["table.sort"]

[[tools.cases]]
name = "country"
kind = "impossible"
start = "plain"
say = "split it by country"
impossible = true
"""
SORT = {"op": "sort", "field": "total", "order": "desc"}
FIGURES = ("valid", "as_asked", "nothing_else", "broken", "repairs")


@pytest.fixture
def scripted(settings):
    with ScriptedModel() as server:
        for name, value in server.settings.items():
            setattr(settings, name, value)
        yield server


@pytest.fixture
def evaluate(scripted, tmp_path):
    def run(*replies, cases=TOOL + CASES, only=()):
        scripted.will_answer(*replies)
        path, report, out = tmp_path / "set.toml", tmp_path / "report.json", io.StringIO()
        path.write_text(cases)
        options = [f"--set={path}", f"--report={report}", "--no-browser", *(f"--only={text}" for text in only)]
        call_command("evaluate", *options, stdout=out)
        return json.loads(report.read_text()), out.getvalue()

    return run


def test_a_run_reports_shares_tokens_and_time(evaluate):
    report, printed = evaluate(edits(SORT), retitle("By country"))
    assert report["complete"]
    assert [report["total"][name] for name in FIGURES] == [2, 1, 1, 0, 0]
    assert (report["total"]["input_tokens"], report["total"]["output_tokens"]) == (1800, 80)
    assert report["total"]["seconds"] >= report["total"]["model_seconds"] > 0
    assert "NOT AS ASKED orders/country" in printed
    assert printed.splitlines()[-1].split()[:6] == ["all", "2", "2", "(100%)", "1", "(50%)"]


@pytest.mark.parametrize(
    ("case", "replies", "figures"),
    [
        ("biggest", ["Hm.", edits(SORT)], [1, 1, 1, 0, 1]),
        ("biggest", [edits(SORT, {"op": "rename_view", "title": "Top"})], [1, 1, 0, 0, 0]),
        ("biggest", [edits(SORT | {"order": "asc"})], [1, 0, 1, 0, 0]),
        ("biggest", [edits(SORT | {"field": "tip"})], [1, 0, 1, 1, 0]),
        ("biggest", ["a", "b", "c"], [0, 0, 0, 0, 2]),
        ("biggest", [no_change("No.")], [0, 0, 0, 0, 0]),
        ("country", [no_change("There is no country.")], [1, 1, 1, 0, 0]),
        ("country", ["a", "b", "c"], [0, 0, 0, 0, 2]),
    ],
)
def test_each_outcome_is_scored(evaluate, case, replies, figures):
    report, _ = evaluate(*replies, only=[case])
    assert [report["total"][name] for name in FIGURES] == figures


def test_the_unseen_sample_stays_unseen(evaluate, scripted):
    evaluate(edits(SORT), only=["sort"])
    assert ("A1" in scripted.prompts[0], "B7" in scripted.prompts[0]) == (True, False)


def test_an_outage_gives_no_score(evaluate):
    with pytest.raises(CommandError, match="Stopped without a score"):
        evaluate(failure(401), failure(401))


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"cases": "not toml"}, "is not TOML"),
        ({"cases": TOOL}, "tools.0.cases"),
        ({"cases": TOOL + CASES * 2}, "more than one case named orders/biggest"),
        ({"only": ["maps"]}, "The kinds are: impossible, sort"),
    ],
)
def test_bad_input_is_named_and_costs_nothing(evaluate, scripted, options, fault):
    with pytest.raises(CommandError, match=fault):
        evaluate(**options)
    assert scripted.bodies == []
