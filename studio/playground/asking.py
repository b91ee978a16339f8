"""Asks the team's model from the event loop. The client blocks, so each request has a thread of its own."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from django.db import connections

from genui.author import Cost
from genui.author.chat_reply import Call
from studio.actions.llm import open_model
from studio.models import Team
from studio.playground.transcript import Transcript
from studio.upstream.listing import Json


@dataclass(frozen=True)
class Answer:
    has_words: bool
    calls: list[Call]
    model: str
    cost: Cost


class _AbandonedError(Exception):
    pass


async def ask_model(
    team: Team, prompt_for: Callable[[str], list[Json]], tools: list[Json], transcript: Transcript
) -> Answer:
    """`prompt_for` is given the model's name. Raises AuthorError and RefusedError.

    Thoughts and words go into the transcript as they come.
    """
    loop, is_abandoned, heard = asyncio.get_running_loop(), False, ("", "")
    answer: Future[Answer] = Future()

    def hear(thoughts: str, words: str) -> None:
        nonlocal heard
        if is_abandoned:
            return
        if delta := thoughts[len(heard[0]) :]:
            transcript.think(delta)
        if delta := words[len(heard[1]) :]:
            transcript.say(delta)
        heard = (thoughts, words)

    def pass_on(thoughts: str, words: str) -> None:
        if is_abandoned:
            raise _AbandonedError
        loop.call_soon_threadsafe(hear, thoughts, words)

    def ask() -> None:
        try:
            with open_model(team) as model:
                reply = model.converse(prompt_for(model.name), tools, pass_on)
            answer.set_result(Answer(bool(reply.so_far()[1]), reply.calls, model.name, model.spent))
        except Exception as error:
            answer.set_exception(error)
        finally:
            connections.close_all()

    answer.set_running_or_notify_cancel()  # So that the thread can still complete it once nobody waits.
    # A daemon, since a model that hangs must hold up neither a pool of threads nor the end of the process.
    threading.Thread(target=ask, name="chat", daemon=True).start()
    try:
        return await asyncio.wrap_future(answer)
    finally:
        is_abandoned = True
