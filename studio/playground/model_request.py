"""Asks the team's model from the event loop. The client blocks, so each request has a thread of its own."""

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


class _AbandonedError(Exception):
    pass


async def ask_model(
    team: Team, prompt_for: Callable[[str], list[Json]], tools: list[Json], transcript: Transcript
) -> Answer:
    """`prompt_for` is given the model's name. Raises ModelError and RefusedError.

    Thoughts and words go into the transcript as they come.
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
            answer.set_result(Answer(bool(reply.so_far()[1]), reply.calls, model.name, model.spent))
        except Exception as error:
            answer.set_exception(error)
        finally:
            connections.close_all()

    answer.set_running_or_notify_cancel()  # So that the thread can still complete it once nobody waits.
    # A daemon, since a model that hangs must hold up neither a pool of threads nor the end of the process.
    threading.Thread(target=ask, name="playground-model", daemon=True).start()
    try:
        return await asyncio.wrap_future(answer)
    finally:
        is_abandoned = True
