"""Every built-in case can be failed and can be passed. Test ids are numbers, so a run reveals no held-out case."""

import copy
from itertools import groupby

import pytest

from genui.checks import check_view
from genui.evaluation import SETS, load_set
from genui.evaluation.judging import judge
from genui.spec import validate_spec

CASES = {f"{name}-{number}": case for name in SETS for number, case in enumerate(load_set(name), 1)}


def solve(case):
    spec = copy.deepcopy(case.start.spec)

    def locate(pointer):
        *steps, last = pointer.split("/")[1:]
        parent = spec
        for step in steps:
            parent = parent[int(step) if isinstance(parent, list) else step]
        return parent, last if isinstance(parent, dict) else len(parent) if last == "-" else int(last)

    def add(pointer, value):
        parent, key = locate(pointer)
        (parent.insert if isinstance(parent, list) else parent.__setitem__)(key, copy.deepcopy(value))

    def remove(pointer):
        parent, key = locate(pointer)
        return parent.pop(key)

    operations = {
        "add": add,
        "remove": remove,
        "replace": lambda pointer, value: (remove(pointer), add(pointer, value)),
        "move": lambda source, target: add(target, remove(source)),
    }
    for operation, *arguments in case.request.solution:
        operations[operation](*arguments)
    return validate_spec(spec)


def faults_of(case, spec, browser=None):
    subjects = [case.subject(spec, sample) for sample in (case.sample, case.unseen_sample)]
    return [fault for subject in subjects for fault in check_view(subject, browser).faults]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_start_fails_and_the_solution_passes(case):
    untouched = judge(case, case.start.spec)
    assert untouched.unmet
    assert untouched.other_changes == []
    assert faults_of(case, case.start.spec) == []
    if not case.request.impossible:
        solution = solve(case)
        verdict = judge(case, solution)
        assert (verdict.unmet, verdict.other_changes, faults_of(case, solution)) == ([], [], [])


@pytest.mark.parametrize("name", SETS)
def test_a_set_is_large_varied_and_grouped(name):
    cases = load_set(name)
    runs = [key for key, _ in groupby((case.definition["name"], case.request.start) for case in cases)]
    assert len(cases) >= 40
    assert len({case.request.kind for case in cases}) >= 12
    assert len(runs) == len(set(runs))


def test_the_sets_share_no_tool_and_no_instruction():
    tuned, held_out = (
        {text for case in load_set(name) for text in (case.definition["name"], case.request.say.casefold())}
        for name in ("development", "held-out")
    )
    assert not tuned & held_out
