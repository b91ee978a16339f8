import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from genui.author.model import AuthorError, Cost, Model
from genui.author.prompt import Brief, opening_messages, repair_message
from genui.spec import SpecError, spec_digest, validate_spec

MAX_REPAIRS = 2

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_FENCE = re.compile(r"^```(?:json)?\s*^(?=\{)", re.MULTILINE)


@dataclass(frozen=True)
class Draft:
    spec: dict[str, Any]
    cost: Cost


def refine(brief: Brief, model: Model, on_progress: Callable[[str], None]) -> Draft:
    """A valid spec that differs from the brief's. An invalid answer goes back to the model with its faults."""
    messages = opening_messages(brief)
    total = Cost()
    fault = ""
    for repairs in range(MAX_REPAIRS + 1):
        on_progress(f"Asking {model.name} to correct its answer" if repairs else f"Asking {model.name}")
        answer, cost = model.ask(messages)
        total += cost
        try:
            spec = validate_spec(_read_json(answer))
        except (SpecError, ValueError) as error:
            fault = str(error)
            messages += [{"role": "assistant", "content": answer}, repair_message(fault)]
            continue
        if spec_digest(spec) == spec_digest(brief.spec):
            raise AuthorError("The model left the view as it was. The catalog may have no way to say this.")
        return Draft(spec, total)
    raise AuthorError(f"The model gave no valid spec in {MAX_REPAIRS + 1} tries. The last fault: {fault[:1000]}")


def _read_json(answer: str) -> object:
    """The object in an answer that may also hold thoughts, prose or a fence."""
    text = _THINKING.sub("", answer)
    start = fence.end() if (fence := _FENCE.search(text)) else text.find("{")
    if start < 0:
        raise ValueError("The answer holds no JSON object.")
    try:
        return json.JSONDecoder().raw_decode(text, start)[0]
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"The answer is not valid JSON: {error}") from None
