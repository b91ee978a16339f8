"""Whether a spec did what a case asked, and nothing else."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from genui.evaluation.cases import Case, Pattern, Request
from genui.evaluation.changes import changes_beyond
from genui.evaluation.parts import Part, parts_of
from genui.reading import read_result


@dataclass(frozen=True)
class Verdict:
    unmet: list[str]
    other_changes: list[str]


def judge(case: Case, spec: Mapping[str, Any]) -> Verdict:
    data = read_result(case.sample.result).data
    answers = {tool: read_result(sample.result).data for tool, [sample] in case.other_samples.items()}
    before, after = (
        parts_of(each, data, {case.definition["name"]: data} | answers) for each in (case.start.spec, spec)
    )
    return Verdict(
        unmet=list(_unmet(case.request, [part for part in after if not part.is_implied])),
        other_changes=changes_beyond(case.request.may_change, before, after),
    )


def _unmet(request: Request, parts: list[Part]) -> Iterator[str]:
    def position(pattern: Pattern) -> int | None:
        return next((index for index, part in enumerate(parts) if _matches(part, pattern)), None)

    if request.impossible:
        yield "it should have declined"
    for pattern in [*request.has, *request.in_order]:
        if position(pattern) is None:
            yield f"lacks {json.dumps(pattern)}"
    if request.has_any and all(position(pattern) is None for pattern in request.has_any):
        yield f"has none of {json.dumps(request.has_any)}"
    for pattern in request.lacks:
        if position(pattern) is not None:
            yield f"has {json.dumps(pattern)}"
    positions = [index for index in map(position, request.in_order) if index is not None]
    if positions != sorted(positions):
        yield f"is not in the order {json.dumps(request.in_order)}"


def _matches(part: Part, pattern: Pattern) -> bool:
    def fits(value: str, wanted: object) -> bool:
        if isinstance(wanted, bool):
            return bool(value) == wanted
        return re.fullmatch(str(wanted), value, re.IGNORECASE | re.DOTALL) is not None

    return all(fits(part.properties.get(name, ""), wanted) for name, wanted in pattern.items())
