"""Runs a case through the real author and checks."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, cast

from genui.author import NoChangeError, Prompts, write_view
from genui.checks import Limits, Report, Sample, check_view
from genui.evaluation.cases import Case
from genui.evaluation.judging import judge
from genui.evaluation.recording import Recorder
from genui.llm.errors import ModelError
from genui.llm.model import Model


@dataclass(frozen=True)
class Outcome:
    id: str
    kind: str
    instruction: str
    valid: bool = False
    as_asked: bool = False
    nothing_else: bool = False
    broken: bool = False
    """The spec passed its checks, so it would be served, but fails them on the unseen sample."""
    notes: list[str] = field(default_factory=list)
    spec: dict[str, Any] | None = None
    replies: list[str] = field(default_factory=list)
    repairs: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0
    model_seconds: float = 0


def run_case(case: Case, model: Model, prompts: Prompts, browser: str | None, limits: Limits | None = None) -> Outcome:
    """Generates a view for the case, and judges it. Raises ModelUnavailableError."""

    def check_on(sample: Sample) -> Callable[[Any], Report]:
        return lambda spec: check_view(case.subject(spec, sample), browser, limits=limits)

    recorder, before, started = Recorder(model), model.spent, time.monotonic()
    draft, failure = None, None
    try:
        draft = write_view(
            case.inputs, cast(Model, recorder), check=check_on(case.sample), prompts=prompts, on_progress=lambda _: None
        )
    except ModelError as error:
        failure = error
    outcome = Outcome(
        case.id,
        case.request.kind,
        case.request.say,
        spec=draft.spec if draft else None,
        replies=recorder.replies,
        repairs=max(recorder.requests - 1, 0),
        input_tokens=model.spent.input_tokens - before.input_tokens,
        output_tokens=model.spent.output_tokens - before.output_tokens,
        seconds=time.monotonic() - started,
        model_seconds=model.spent.seconds - before.seconds,
    )

    if draft is None:
        recorder.require_a_working_model()
        is_right = case.request.impossible and isinstance(failure, NoChangeError)
        return replace(outcome, valid=is_right, as_asked=is_right, nothing_else=is_right, notes=[str(failure)])
    if draft.report.failed:
        return replace(outcome, notes=[f"failed a check: {fault}" for fault in draft.report.faults])
    verdict, recheck = judge(case, draft.spec), check_on(case.unseen_sample)(draft.spec)
    return replace(
        outcome,
        valid=True,
        as_asked=not verdict.unmet,
        nothing_else=not verdict.other_changes,
        broken=recheck.failed,
        notes=[
            *verdict.unmet,
            *(f"also changed {change}" for change in verdict.other_changes),
            *(f"broken: {fault}" for fault in recheck.faults),
        ],
    )
