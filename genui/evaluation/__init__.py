"""Measures how well a model follows instructions, on cases whose outcomes a machine can check."""

from genui.evaluation.cases import DEFAULT_SET, SETS, Case, SetError, load_set
from genui.evaluation.recording import ModelUnavailableError
from genui.evaluation.runner import Outcome, run_case
from genui.evaluation.summary import describe_outcome, describe_totals, summarize

__all__ = [
    "DEFAULT_SET",
    "SETS",
    "Case",
    "ModelUnavailableError",
    "Outcome",
    "SetError",
    "describe_outcome",
    "describe_totals",
    "load_set",
    "run_case",
    "summarize",
]
