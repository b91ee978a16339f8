"""The agent's loop: ask the model, run the tools that it calls, and ask again with their results."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ag_ui import core as agui

from genui.llm.errors import ContextTooSmallError, ModelError
from genui.llm.tokens import Cost
from studio.playground.endpoint_client import GetClient, ListedTool
from studio.playground.model_request import Answer, ask_model
from studio.playground.prompt import alias_of, arguments_of, declaration_of, prompt_for
from studio.playground.transcript import Transcript
from studio.playground.trimming import text_for_model
from studio.upstream.listing import Json

MAX_STEPS = 10
MAX_CALLS_IN_A_STEP = 20
SHORT_RESULT_LENGTH = 800
DECLINED = "The user declined this call, so it was not made."
APPROVAL_SCHEMA = {"type": "object", "properties": {"approved": {"type": "boolean"}}, "required": ["approved"]}

Outcome = agui.RunFinishedSuccessOutcome | agui.RunFinishedInterruptOutcome


class StepLimitError(Exception):
    pass


async def _nothing() -> None:
    pass


@dataclass
class Agent:
    get_client: GetClient
    transcript: Transcript
    earlier: list[Json] = field(default_factory=list)
    """The messages of earlier turns, which come before the transcript's."""
    client_tools: Sequence[agui.Tool] = ()
    """The tools that the client runs itself."""
    before_call: Callable[[], Awaitable[None]] = _nothing
    spent: Cost = field(default_factory=Cost)

    async def run(self, approvals: Mapping[str, bool]) -> Outcome:
        """Runs the loop. An earlier run's calls resume only with approvals, so a resent history runs no tool again."""
        calls = unanswered_calls(self.transcript.messages) if approvals else []
        for step in range(1, MAX_STEPS + 1):
            if outcome := await self._run_calls(calls, approvals):
                return outcome
            if not (calls := await self._ask(step)):
                return agui.RunFinishedSuccessOutcome()
        if outcome := await self._run_calls(calls, approvals):
            return outcome
        raise StepLimitError(f"The model was still calling tools after {MAX_STEPS} steps, so it was stopped.")

    async def call_manually(self, name: str, arguments: str) -> Outcome:
        with self.transcript.step("by-hand"):
            call = self.transcript.call(name, arguments)
        return await self._run_calls([call], {call["id"]: True}) or agui.RunFinishedSuccessOutcome()

    async def _tools(self) -> dict[str, ListedTool]:
        listed = await (await self.get_client()).list_tools()
        return {name: tool for name, tool in listed.items() if tool.is_visible_to("model")}

    async def _ask(self, step: int) -> list[Json]:
        tools = {tool.name: declaration_of(tool.name, tool.description, tool.parameters) for tool in self.client_tools}
        for name, tool in (await self._tools()).items():
            tools[name] = declaration_of(name, tool.definition.get("description"), tool.definition["inputSchema"])
        names = {alias_of(name): name for name in tools}
        follows_a_call = self.transcript.messages[-1]["role"] in ("tool", "activity")
        with self.transcript.step(f"model:{step}"):
            answer = await self._answer(list(tools.values()))
            self.spent += answer.cost
            if len(answer.calls) > MAX_CALLS_IN_A_STEP:
                raise ModelError(f"The model asked for more than {MAX_CALLS_IN_A_STEP} calls at once. None was made.")
            if not (answer.calls or answer.has_text or follows_a_call):  # A view alone may be the answer.
                raise ModelError("The model answered with nothing.")
            calls = [
                self.transcript.call(
                    names.get(call.name, call.name),
                    call.arguments,
                    {"model": answer.model, "id": call.id, "extra": call.extra},
                )
                for call in answer.calls
            ]
            tokens = {"inputTokens": answer.cost.input_tokens, "outputTokens": answer.cost.output_tokens}
            self.transcript.note_cost({"model": answer.model, "seconds": round(answer.cost.seconds, 2), **tokens})
        return calls

    async def _answer(self, tools: list[Json]) -> Answer:
        team, messages = (await self.get_client()).snapshot.endpoint.team, [*self.earlier, *self.transcript.messages]
        whole, shorter = partial(prompt_for, messages), partial(prompt_for, messages, result_length=SHORT_RESULT_LENGTH)
        try:
            return await ask_model(team, whole, tools, self.transcript)
        except ContextTooSmallError:
            if shorter("") == whole(""):
                raise
            return await ask_model(team, shorter, tools, self.transcript)

    async def _run_calls(self, calls: list[Json], approvals: Mapping[str, bool]) -> Outcome | None:
        """Runs calls in order, since one may read what another wrote. Returns an outcome if the run must pause."""
        for_client = []
        for index, call in enumerate(calls):
            tools, name = await self._tools(), call["function"]["name"]
            if approvals.get(call["id"]) is False:
                self.transcript.answer(call, DECLINED, "declined")
            elif name not in tools and any(tool.name == name for tool in self.client_tools):
                for_client.append(call["id"])
            elif name not in tools:
                self.transcript.answer(call, f"This endpoint offers no tool {name}.", "error")
            elif (arguments := arguments_of(call)) is None:
                given = call["function"]["arguments"][:1000]
                self.transcript.answer(call, f"The arguments must be a JSON object, but were: {given}", "error")
            elif _needs_approval(call, tools) and call["id"] not in approvals:
                waiting = [_interrupt_for(each) for each in calls[index:] if _needs_approval(each, tools)]
                return agui.RunFinishedInterruptOutcome(interrupts=waiting)
            else:
                await self._run_call(call, arguments, tools[name])
        return agui.RunFinishedSuccessOutcome(pending_tool_call_ids=for_client) if for_client else None

    async def _run_call(self, call: Json, arguments: Json, tool: ListedTool) -> None:
        with self.transcript.running(call):
            await self.before_call()
            result = await (await self.get_client()).call_tool(call["function"]["name"], arguments)
            # A builder's structured result is the model's own data, which it need not read twice.
            told = text_for_model({"content": result["content"]} if tool.is_builder else result)
            self.transcript.answer(call, told, "error" if result.get("isError") else "ok")
            self.transcript.show(call, arguments, result, tool.view_uri)


def unanswered_calls(messages: list[Json]) -> list[Json]:
    """The last assistant message's tool calls that have no result, unless a user message follows."""
    answered = {message["toolCallId"] for message in messages if message["role"] == "tool"}
    last = next((message for message in reversed(messages) if message["role"] in ("user", "assistant")), {})
    return [call for call in last.get("toolCalls") or [] if call["id"] not in answered]


def _needs_approval(call: Json, tools: Mapping[str, ListedTool]) -> bool:
    tool = tools.get(call["function"]["name"])
    return tool is not None and not tool.is_read_only and arguments_of(call) is not None


def _interrupt_for(call: Json) -> agui.Interrupt:
    message = f"{call['function']['name']} may change something. Run it?"
    return agui.Interrupt(
        id=call["id"], reason="tool_call", message=message, tool_call_id=call["id"], response_schema=APPROVAL_SCHEMA
    )
