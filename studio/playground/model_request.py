"""Calls the team's model from the event loop. The model's client blocks, so each request gets a thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from django.db import connections

from genui.llm.streamed_completion import ToolCall
from genui.llm.tokens import Cost
from studio.actions.llm import open_model
from studio.models import Team
from studio.playground.transcript import Transcript
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Answer:
    has_text: bool
    calls: list[ToolCall]
    model: str
    cost: Cost
    reasoning_content: str | None
    tools_left_out: dict[str, str]


class _AbandonedError(Exception):
    pass


async def ask_model(
    team: Team, prompt_for: Callable[[str], list[Json]], tools: list[Json], transcript: Transcript
) -> Answer:
    """Streams the model's reasoning and text into the transcript. Raises ModelError and RefusedError.

    `prompt_for` takes the model's name and returns the messages to send.
    """
    loop, is_abandoned, received = asyncio.get_running_loop(), False, ("", "")
    answer: Future[Answer] = Future()

    def append(thoughts: str, words: str) -> None:
        nonlocal received
        if is_abandoned:
            return
        if delta := thoughts[len(received[0]) :]:
            transcript.add_reasoning(delta)
        if delta := words[len(received[1]) :]:
            transcript.add_text(delta)
        received = (thoughts, words)

    def on_progress(thoughts: str, words: str) -> None:
        if is_abandoned:
            raise _AbandonedError
        loop.call_soon_threadsafe(append, thoughts, words)

    def ask() -> None:
        try:
            with open_model(team) as model:
                reply = model.converse(prompt_for(model.name), tools, on_progress)
            has_text = bool(reply.so_far()[1])
            answer.set_result(
                Answer(has_text, reply.calls, model.name, model.spent, reply.reasoning_content, reply.tools_left_out)
            )
        except Exception as error:
            answer.set_exception(error)
        finally:
            connections.close_all()

    answer.set_running_or_notify_cancel()  # Lets the thread set the result even if the waiter is cancelled.
    # A daemon thread, so that a model that hangs blocks neither a thread pool nor the process's exit.
    threading.Thread(target=ask, name="playground-model", daemon=True).start()
    try:
        return await asyncio.wrap_future(answer)
    finally:
        is_abandoned = True
