"""One run of the agent, from its first AG-UI event to its last, and its storage in a member's thread."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import anyio
from ag_ui import core as agui
from django.db import DatabaseError

from genui.llm.errors import ContextTooSmallError, ModelError
from studio.actions import threads
from studio.actions.errors import RefusedError
from studio.gateway import confirmations
from studio.gateway.database import in_thread
from studio.models import Endpoint, Turn, User
from studio.playground.agent import Agent, Outcome, StepLimitError, unanswered_calls
from studio.playground.endpoint_client import GetClient
from studio.playground.inputs import Input, PageOptions
from studio.playground.run_access import RunAccess
from studio.playground.transcript import Emit, Transcript
from studio.queries.threads import messages_before, reruns_in, thread_on, tools_allowed_in

logger = logging.getLogger(__name__)

SAVE_SECONDS = 0.5

Ending = agui.RunFinishedEvent | agui.RunErrorEvent


class Run:
    """A run whose client keeps the conversation. The run ends if the client disconnects."""

    outlives_client = False

    def __init__(self, given: Input, endpoint: Endpoint, get_client: GetClient, emit: Emit) -> None:
        self.given, self.endpoint = given, endpoint
        self.agent = Agent(
            get_client, Transcript(given.messages, emit, endpoint.address), client_tools=given.run.tools or ()
        )

    async def prepare(self) -> None:
        """Validates the run before any event is sent. Raises RefusedError."""
        if not any(message["role"] == "user" for message in self.given.messages):
            raise RefusedError("There is no message of the user to answer.")
        waiting = {call["id"] for call in unanswered_calls(self.given.messages)}
        if unknown := self.given.approvals.keys() - waiting:
            raise RefusedError(f"No call in the last message is waiting for the interrupt {min(unknown)}.")
        if self.given.approvals and not await self._confirmation_of(self.given.approvals).claim():
            raise RefusedError(
                "These answers do not match the calls that are waiting for approval. "
                f"Answer all of a run's interrupts together, once, and within {confirmations.LIFETIME.days} days."
            )
        self.agent.allowed = self.given.allowed_tools | await self._newly_allowed()

    async def complete(self, access: RunAccess) -> Ending:
        self.agent.transcript.show_state(self.given.run.state, self.agent.allowed)
        try:
            with access.watched():
                return self._finished(await self._answer())
        except StepLimitError as error:
            return agui.RunErrorEvent(message=str(error), code="step_limit")
        except ContextTooSmallError as error:
            return agui.RunErrorEvent(message=f"{error} Start a new thread, or serve fewer tools.", code="context")
        except ModelError as error:
            return agui.RunErrorEvent(message=str(error), code="model")
        except RefusedError as error:
            return agui.RunErrorEvent(message=str(error), code="refused")
        except Exception:
            logger.exception("A run on %s failed", self.endpoint)
            return agui.RunErrorEvent(message="The studio failed. Its log has the cause.", code="internal")

    async def _answer(self) -> Outcome:
        outcome = await self.agent.run(self.given.approvals)
        if isinstance(outcome, agui.RunFinishedInterruptOutcome):
            await self._confirmation_of(each.id for each in outcome.interrupts).store()
        return outcome

    async def _newly_allowed(self) -> set[str]:
        call_ids = self.given.approved_for_thread
        return await self.agent.read_only_tools_of(call_ids) if call_ids else set()

    def _confirmation_of(self, interrupt_ids: Iterable[str]) -> confirmations.PendingConfirmation:
        return confirmations.PendingConfirmation(self.endpoint, "interrupts", sorted(interrupt_ids))

    def _finished(self, outcome: Outcome | agui.RunFinishedCancelledOutcome) -> Ending:
        run, spent = self.given.run, self.agent.spent
        usage = [agui.TokenUsage(input_tokens=spent.input_tokens, output_tokens=spent.output_tokens)]
        return agui.RunFinishedEvent(thread_id=run.thread_id, run_id=run.run_id, outcome=outcome, usage=usage)


class StoredRun(Run):
    """One turn of a member's stored thread. It continues if the page disconnects, until its row is stopped."""

    outlives_client = True

    def __init__(self, given: Input, endpoint: Endpoint, get_client: GetClient, emit: Emit, author: User) -> None:
        super().__init__(given, endpoint, get_client, emit)
        self.agent.before_call = self._save  # So that a crash cannot hide that a tool may have run.
        self._author, self._options = author, given.page or PageOptions()
        self._saving, self._saved_revision = anyio.Lock(), 0

    async def prepare(self) -> None:
        self._turn = await in_thread(self._claim_turn)
        self.agent.transcript.messages = self._turn.messages
        await in_thread(self._recall_thread, await self._newly_allowed())

    async def complete(self, access: RunAccess) -> Ending:
        ending = self._finished(agui.RunFinishedCancelledOutcome())
        async with anyio.create_task_group() as tasks:
            self._scope = tasks.cancel_scope
            tasks.start_soon(self._keep_saving)
            ending = await super().complete(access)
            tasks.cancel_scope.cancel()
        stored = ending.model_dump(mode="json", by_alias=True)
        await in_thread(threads.end_turn, self._turn, self.agent.transcript.messages, _status_after(ending), stored)
        return ending

    async def _answer(self) -> Outcome:
        if (call := self._options.call) and not self.given.run.resume:
            return await self.agent.call_manually(call.name, call.arguments)
        return await self.agent.run(self.given.approvals)

    def _claim_turn(self) -> Turn:
        thread_key, key = self.given.run.thread_id, self._options.turn or ""
        if approvals := self.given.approvals:
            if (thread := thread_on(self.endpoint, self._author, thread_key)) is None:
                raise RefusedError("This thread has been deleted.")
            return threads.resume_turn(self._author, thread, key, set(approvals))
        match self.given.messages:
            case [{"role": "user", "content": str(text)}] as messages if key and text.strip():
                place = {"key": key, "parent_key": self._options.parent or ""}
                return threads.begin_turn(
                    self._author, self.endpoint, thread_key, **place, title=text, messages=messages
                )
        raise RefusedError("A turn needs a key and exactly one user message.")

    def _recall_thread(self, newly_allowed: set[str]) -> None:
        thread, agent = self._turn.thread, self.agent
        threads.allow_tools(self._author, thread, newly_allowed)
        agent.earlier, agent.reruns = messages_before(self._turn), reruns_in(thread)
        agent.allowed = set(tools_allowed_in(thread))

    async def _keep_saving(self) -> None:
        while True:
            await anyio.sleep(SAVE_SECONDS)
            with suppress(DatabaseError):  # The answer is still worth having, and the next attempt may work.
                await self._save()

    async def _save(self) -> None:
        async with self._saving:
            transcript = self.agent.transcript
            revision = transcript.revision
            messages = None if revision == self._saved_revision else [dict(each) for each in transcript.messages]
            with anyio.CancelScope(shield=True):
                may_go_on = await in_thread(threads.save_progress, self._turn, messages)
            self._saved_revision = revision
        if not may_go_on:
            self._scope.cancel()
            await anyio.sleep_forever()


def _status_after(ending: Ending) -> Turn.Status:
    if isinstance(ending, agui.RunErrorEvent):
        return Turn.Status.FAILED
    return Turn.Status.WAITING if isinstance(ending.outcome, agui.RunFinishedInterruptOutcome) else Turn.Status.DONE
