"""The agent's loop: ask the model, run the tools that it calls, and ask again with their results."""

import json
from collections.abc import Awaitable, Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ag_ui import core as agui

from genui.llm.errors import ContextTooSmallError, ModelError
from genui.llm.streamed_completion import ToolCall
from genui.llm.tokens import Cost
from studio.models import Rerun
from studio.playground.approvals import interrupt_for, needs_approval
from studio.playground.endpoint_client import GetClient, ListedTool
from studio.playground.model_request import Answer, ask_model
from studio.playground.prompt import alias_of, arguments_of, declaration_of, parse_arguments, prompt_for
from studio.playground.transcript import Transcript
from studio.playground.trimming import text_for_model
from studio.upstream.listing import Json

MAX_STEPS = 10
MAX_CALLS_IN_A_STEP = 20
SHORT_RESULT_LENGTH = 800
DECLINED = "The user declined this call, so it was not made."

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
    reruns: Mapping[str, Rerun] = field(default_factory=dict)
    """What views show now in place of their call's result, by call ID."""
    allowed: set[str] = field(default_factory=set)
    """The names of the tools that the user has allowed for the thread."""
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
        tools = await self._tools()
        with self.transcript.step("by-hand"):
            call = self._add_call(tools, name, arguments)
        return await self._run_calls([call], {call["id"]: True}) or agui.RunFinishedSuccessOutcome()

    async def read_only_tools_of(self, call_ids: Container[str]) -> set[str]:
        """The names of the read-only tools that these waiting calls are for."""
        tools, waiting = await self._tools(), unanswered_calls(self.transcript.messages)
        called = (tools.get(call["function"]["name"]) for call in waiting if call["id"] in call_ids)
        return {tool.name for tool in called if tool and tool.is_read_only}

    async def _tools(self) -> dict[str, ListedTool]:
        """The model's tools by name. Former names count too, since the conversation may be older than a renaming."""
        client = await self.get_client()
        tools = {name: tool for name, tool in (await client.list_tools()).items() if tool.is_visible_to("model")}
        taken = {*tools, *(tool.name for tool in self.client_tools)}
        renamed = client.snapshot.renamed.items()
        return tools | {former: tools[name] for former, name in renamed if name in tools and former not in taken}

    def _add_call(
        self, tools: Mapping[str, ListedTool], name: str, text: str, provider_data: Json | None = None
    ) -> Json:
        """Adds a call as the endpoint will take it, so that nobody is shown a value that would not be sent."""
        tool, arguments = tools.get(name), parse_arguments(text)
        if tool and arguments and len(sent := tool.without_withheld(arguments)) < len(arguments):
            text = json.dumps(sent, ensure_ascii=False)
        return self.transcript.call(tool.name if tool else name, text, provider_data)

    async def _ask(self, step: int) -> list[Json]:
        tools = {tool.name: declaration_of(tool.name, tool.description, tool.parameters) for tool in self.client_tools}
        offered = await self._tools()
        for tool in offered.values():
            description, schema = tool.definition.get("description"), tool.definition["inputSchema"]
            tools[tool.name] = declaration_of(tool.name, description, schema)
        names = {alias_of(name): name for name in (*offered, *tools)}
        follows_a_call = self.transcript.messages[-1]["role"] in ("tool", "activity")
        with self.transcript.step(f"model:{step}"):
            answer = await self._answer(list(tools.values()))
            self.spent += answer.cost
            if len(answer.calls) > MAX_CALLS_IN_A_STEP:
                raise ModelError(f"The model asked for more than {MAX_CALLS_IN_A_STEP} calls at once. None was made.")
            if not (answer.calls or answer.has_text or follows_a_call):  # A view alone may be the answer.
                raise ModelError("The model answered with nothing.")
            calls = [
                self._add_call(offered, names.get(call.name, call.name), call.arguments, _provider_data(answer, call))
                for call in answer.calls
            ]
            cost: Json = {"model": answer.model, "seconds": round(answer.cost.seconds, 2)}
            cost |= {"inputTokens": answer.cost.input_tokens, "outputTokens": answer.cost.output_tokens}
            if answer.tools_left_out:
                cost["toolsLeftOut"] = {names[alias]: reason for alias, reason in answer.tools_left_out.items()}
            self.transcript.note_cost(cost)
        return calls

    async def _answer(self, tools: list[Json]) -> Answer:
        team, messages = (await self.get_client()).snapshot.endpoint.team, [*self.earlier, *self.transcript.messages]
        whole = partial(prompt_for, messages, reruns=self.reruns)
        shorter = partial(whole, result_length=SHORT_RESULT_LENGTH)
        try:
            return await ask_model(team, whole, tools, self.transcript)
        except ContextTooSmallError:
            if self.transcript.is_replying or shorter("") == whole(""):  # Ollama's cut shows only after its answer.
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
            elif withheld := arguments.keys() & tools[name].withheld_arguments:
                changed = (
                    f"The call was not made: since it was written, the endpoint has stopped taking {min(withheld)}."
                )
                self.transcript.answer(call, changed, "error")
            elif needs_approval(tools[name], self.allowed) and call["id"] not in approvals:
                return agui.RunFinishedInterruptOutcome(interrupts=list(self._interrupts_for(calls[index:], tools)))
            else:
                await self._run_call(call, arguments, tools[name])
        return agui.RunFinishedSuccessOutcome(pending_tool_call_ids=for_client) if for_client else None

    def _interrupts_for(self, calls: list[Json], tools: Mapping[str, ListedTool]) -> Iterator[agui.Interrupt]:
        for call in calls:
            tool = tools.get(call["function"]["name"])
            if tool and needs_approval(tool, self.allowed) and arguments_of(call) is not None:
                yield interrupt_for(call["id"], tool)

    async def _run_call(self, call: Json, arguments: Json, tool: ListedTool) -> None:
        with self.transcript.running(call):
            await self.before_call()
            result = await (await self.get_client()).call_tool(tool.name, arguments)
            # A builder's structured result is the model's own data, which it need not read twice.
            told = text_for_model({"content": result["content"]} if tool.is_builder else result)
            self.transcript.answer(call, told, "error" if result.get("isError") else "ok")
            self.transcript.show(call, arguments, result, tool)


def _provider_data(answer: Answer, call: ToolCall) -> Json:
    """What the model wants back with a call. The first call of an answer also carries the answer's reasoning."""
    data = {"model": answer.model, "id": call.id, "extra": call.extra}
    has_thoughts = call is answer.calls[0] and answer.reasoning_content is not None
    return data | {"thoughts": answer.reasoning_content} if has_thoughts else data


def unanswered_calls(messages: list[Json]) -> list[Json]:
    """The last assistant message's tool calls that have no result, unless a user message follows."""
    answered = {message["toolCallId"] for message in messages if message["role"] == "tool"}
    last = next((message for message in reversed(messages) if message["role"] in ("user", "assistant")), {})
    return [call for call in last.get("toolCalls") or [] if call["id"] not in answered]
