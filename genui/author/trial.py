"""Tests a model with the two kinds of request that it will really get: an edit to a view, and a tool call."""

import json
from dataclasses import dataclass

from genui.author.fitting import PromptFitter
from genui.author.inputs import GenerationInputs, Json
from genui.author.parsing import read_steps
from genui.author.prompt_data import PromptData
from genui.author.requests import edits_request
from genui.author.steps import STEPS
from genui.author.templates import Prompts
from genui.checks import Sample
from genui.edits import Edit, EditError, apply_edits
from genui.llm.errors import ModelError, TruncatedError
from genui.llm.providers import Output
from genui.llm.tokens import Cost
from genui.llm.tool_calling import ToolCallingModel

_MAX_FAULT_LENGTH = 400
_ORDERS = json.dumps([{"order": "A-1", "buyer": "Ann", "amount": 40}, {"order": "A-2", "buyer": "Bo", "amount": 75}])
_TOOL: Json = {
    "name": "list_orders",
    "description": "Lists the shop's orders.",
    "parameters": {"type": "object", "properties": {"buyer": {"type": "string"}}},
}
_INPUTS = GenerationInputs(
    {"version": 1, "root": {"type": "table"}},
    {"name": _TOOL["name"], "description": _TOOL["description"], "inputSchema": _TOOL["parameters"]},
    "Sort the orders by amount, largest first.",
    samples=[Sample("Orders", {}, {"content": [{"type": "text", "text": _ORDERS}]})],
)


@dataclass(frozen=True)
class Trial:
    model: str
    output: Output | None
    cost: Cost
    editing_fault: str
    """Why the model's edit was unusable. It is empty if the edit worked."""
    tool_fault: str
    """Why the tool call failed. It is empty if the call worked."""


def run_trial(model: ToolCallingModel, prompts: Prompts) -> Trial:
    """Raises ModelError if the first request gets no answer, since the settings are then likely to be wrong."""
    editing_fault = _try_an_edit(model, prompts)
    try:
        tool_fault = _try_a_tool_call(model)
    except ModelError as error:
        tool_fault = str(error)
    return Trial(model.name, model.output, model.spent, editing_fault, tool_fault)


def _try_an_edit(model: ToolCallingModel, prompts: Prompts) -> str:
    data = PromptData(_INPUTS)
    try:
        reply = PromptFitter(model, lambda _: None).ask("", lambda size: edits_request(data, prompts, size))
        edits = [step for step in read_steps(reply, STEPS) if isinstance(step, Edit)]
        apply_edits(_INPUTS.spec, edits, data.context)
    except (EditError, TruncatedError) as error:
        return str(error)[:_MAX_FAULT_LENGTH].encode(errors="replace").decode()  # It may quote the model.
    return "" if edits else "The answer holds no edit."


def _try_a_tool_call(model: ToolCallingModel) -> str:
    """The call's result is sent too, because some providers refuse only the request that follows a call."""
    question = {"role": "user", "content": "List the orders, and then say in one sentence which is the largest."}
    reply = model.converse([question], [_TOOL], lambda *_: None)
    if reply.tools_left_out:
        return reply.tools_left_out[_TOOL["name"]]
    if not any(call.name == _TOOL["name"] for call in reply.calls):
        return "The model answered without calling the tool."
    calls: list[Json] = [
        {
            "id": call.id or f"call{index:05}",
            "type": "function",
            "function": {"name": call.name, "arguments": call.arguments},
        }
        | ({"extra_content": call.extra} if call.extra else {})
        for index, call in enumerate(reply.calls)
    ]
    answer: Json = {"role": "assistant", "content": None, "tool_calls": calls}
    if reply.reasoning_content is not None:
        answer["reasoning_content"] = reply.reasoning_content
    results = [{"role": "tool", "tool_call_id": call["id"], "content": _ORDERS} for call in calls]
    model.converse([question, answer, *results], [_TOOL], lambda *_: None)
    return ""
