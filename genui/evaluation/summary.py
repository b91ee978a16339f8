"""Outcomes added up, as data and as text."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from genui.evaluation.runner import Outcome

_SHARES = ("valid", "as_asked", "nothing_else")
_COUNTS = ("broken", "repairs", "input_tokens", "output_tokens")
_TIMES = ("seconds", "model_seconds")
_MAX_NOTE_LENGTH = 200


def summarize(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    kinds = sorted({outcome.kind for outcome in outcomes})
    return {
        "total": _add_up(outcomes),
        "kinds": {kind: _add_up([outcome for outcome in outcomes if outcome.kind == kind]) for kind in kinds},
        "cases": [asdict(outcome) for outcome in outcomes],
    }


def _add_up(outcomes: Sequence[Outcome]) -> dict[str, float]:
    sums = {name: sum(getattr(outcome, name) for outcome in outcomes) for name in (*_SHARES, *_COUNTS, *_TIMES)}
    return {"cases": len(outcomes), **sums}


def describe_outcome(outcome: Outcome) -> str:
    faults = {
        "BROKEN": outcome.broken,
        "INVALID": not outcome.valid,
        "NOT AS ASKED": not outcome.as_asked,
        "CHANGED MORE": not outcome.nothing_else,
    }
    word = next((word for word, applies in faults.items() if applies), "ok")
    cost = f"{outcome.input_tokens:,} + {outcome.output_tokens:,} tokens, {outcome.seconds:.1f} s"
    repairs = f", repairs: {outcome.repairs}" if outcome.repairs else ""
    notes = "".join(f"\n    {_printable(note)}" for note in outcome.notes)
    return f"{word:<12} {outcome.id} ({cost}{repairs}){notes}"


def _printable(note: str) -> str:
    """A note without control characters, which it may have quoted from the model."""
    return "".join(character if character.isprintable() else " " for character in note[:_MAX_NOTE_LENGTH])


def describe_totals(outcomes: Sequence[Outcome]) -> str:
    summary = summarize(outcomes)
    rows = [["kind", *(name.replace("_", " ") for name in summary["total"])]]
    for kind, total in [*summary["kinds"].items(), ("all", summary["total"])]:
        shares = [f"{total[name]} ({total[name] / total['cases']:.0%})" for name in _SHARES]
        rows.append([kind, str(total["cases"]), *shares, *(f"{total[name]:,.0f}" for name in (*_COUNTS, *_TIMES))])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([kind.ljust(first), *map(str.rjust, cells, widths)]) for kind, *cells in rows)
