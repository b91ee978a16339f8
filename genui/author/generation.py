"""One generation: ask for edits, make them, check the view, and send the faults back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from genui.author.fitting import PromptFitter
from genui.author.inputs import GenerationInputs, Json
from genui.author.parsing import read_code, read_steps, without_thinking
from genui.author.prompt_data import PromptData
from genui.author.requests import FULL, Message, PromptSize, Request, code_request, edits_request, message_from
from genui.author.steps import STEPS, Decline, WriteCode
from genui.author.templates import Prompts
from genui.checks import Report
from genui.edits import Edit, EditError, Step, View, apply_edits
from genui.llm.errors import ModelError, TruncatedError
from genui.llm.model import Model
from genui.llm.tokens import count_tokens
from genui.spec import spec_digest

MAX_REPAIRS = 2

_MAX_FAULTS = 6
_MAX_FAULT_LENGTH = 700
_USUAL_REPLY_TOKENS = 200


class NoChangeError(ModelError):
    """The model declined, and the message gives its reason."""


@dataclass(frozen=True)
class Draft:
    """A spec that the model made, with the report of its checks."""

    spec: Json
    report: Report


def write_view(
    inputs: GenerationInputs,
    model: Model,
    *,
    check: Callable[[Json], Report],
    prompts: Prompts,
    on_progress: Callable[[str], None],
) -> Draft:
    """Returns the first draft that passes its checks, or else the last draft. Raises ModelError if there is none.

    A first generation may find nothing to improve, and then gives the spec that it started from.
    """
    conversation = _Conversation(PromptData(inputs), prompts, PromptFitter(model, on_progress))
    draft, faults = None, [""]
    for repairs in range(MAX_REPAIRS + 1):
        step = f"Asking {model.name}" + (f" for repair {repairs} of {MAX_REPAIRS}" if repairs else "")
        try:
            spec = conversation.next_spec(step)
        except TruncatedError as error:
            faults = [str(error)]
            conversation.ask_for_less()
            continue
        except EditError as error:
            faults = [str(error)]
        else:
            if draft is None or spec != draft.spec:
                draft = Draft(spec, check(spec))
            if not draft.report.failed:
                return draft
            faults = draft.report.faults
        conversation.send_back(faults)
    if draft is None:
        fault = conversation.quotable(faults[0])
        raise ModelError(f"The model gave no usable answer in {MAX_REPAIRS + 1} tries. The last fault: {fault}")
    return draft


def estimate_tokens(inputs: GenerationInputs, prompts: Prompts) -> int:
    """The tokens of a generation that needs no repair and no custom code."""
    request = edits_request(PromptData(inputs), prompts, FULL)
    return sum(count_tokens(message["content"]) for message in request.messages) + _USUAL_REPLY_TOKENS


class _Conversation:
    """The requests of one generation. They ask for edits, or for custom code once an answer has called for it."""

    def __init__(self, data: PromptData, prompts: Prompts, fitter: PromptFitter) -> None:
        self._data, self._prompts, self._fitter = data, prompts, fitter
        self._inputs = data.inputs
        self._edits: list[Edit] = []
        self._code: WriteCode | None = None
        self._reply = ""
        # Only the last failure is kept, so a repair's prompt is hardly longer than the first.
        self._feedback: list[Message] = []
        self._failed_ops: set[str] = set()

    def next_spec(self, step: str) -> Json:
        """Asks the model and applies its answer. Raises EditError for an answer that the model could correct."""
        if self._code is None:
            self._reply = self._fitter.ask(step, self._request_for_edits)
            self._take(read_steps(self._reply, STEPS))
        if self._code is None:
            return self._edited(self._edits)
        self._reply = self._fitter.ask(f"{step}, for custom code", self._request_for_code)
        component = read_code(self._reply)
        replaced = self._replaced(self._code)
        kept = {key: replaced[key] for key in ("from", "title") if "{{" not in replaced.get(key, "{{")}
        return self._edited([self._code.placing(component | kept), *self._edits])

    def send_back(self, faults: Sequence[str]) -> None:
        quoted = self._data.as_data([self.quotable(fault) for fault in faults[:_MAX_FAULTS]])
        reply = self._data.redactor.text(without_thinking(self._reply)) or "(nothing)"
        feedback = [message_from("assistant", reply), message_from("user", self._prompts.fill("repair", faults=quoted))]
        if feedback == self._feedback and self._edits and not self._code:
            # A small model would give the same answer a third time, so it starts afresh without those edits.
            self._failed_ops, feedback = {edit.op for edit in self._edits}, []
        self._feedback = feedback

    def ask_for_less(self) -> None:
        self._feedback = [message_from("user", self._prompts.fill("shorter"))]

    def quotable(self, text: str) -> str:
        """A fault or a reason made safe to show and store. It may quote a sample's secret, or hold any character."""
        redacted = self._data.redactor.excerpt(text[: 2 * _MAX_FAULT_LENGTH])[:_MAX_FAULT_LENGTH]
        return "".join(character if character.isprintable() else " " for character in redacted)

    def _take(self, steps: Sequence[Step]) -> None:
        self._edits = [step for step in steps if isinstance(step, Edit)]
        wanted = [step for step in steps if isinstance(step, WriteCode)]
        reasons = [step.reason for step in steps if isinstance(step, Decline)]
        if reasons and not (self._edits or wanted) and self._inputs.instruction.strip():
            raise NoChangeError(f"The model made no change: {self.quotable(reasons[0])}")
        if len(wanted) > 1:
            raise EditError("Ask for custom code only once.")
        if wanted:
            # The other edits are tried with an empty component, so that no code is written for a faulty answer.
            self._edited([wanted[0].placing({"type": "custom", "html": ""}), *self._edits])
            self._code, self._feedback = wanted[0], []

    def _edited(self, edits: Sequence[Edit]) -> Json:
        spec = apply_edits(self._inputs.spec, edits, self._data.context)
        if self._inputs.instruction.strip() and spec_digest(spec) == spec_digest(self._inputs.spec):
            raise EditError("That leaves the view as it was.")
        return spec

    def _replaced(self, code: WriteCode) -> Json:
        return self._view.find(code.target).node if code.target else {}

    @property
    def _view(self) -> View:
        return self._data.view

    def _request_for_edits(self, size: PromptSize) -> Request:
        return edits_request(self._data, self._prompts, size, self._failed_ops).followed_by(self._feedback)

    def _request_for_code(self, size: PromptSize) -> Request:
        place = self._view.find(self._code.target) if self._code and self._code.target else None
        replaced, pointer = (place.node, place.pointer) if place else ({}, "")
        return code_request(self._data, self._prompts, size, replaced, pointer).followed_by(self._feedback)
