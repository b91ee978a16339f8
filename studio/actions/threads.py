"""The playground's threads. The audit log records that a thread was used, but never its content."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.models import Endpoint, Rerun, Role, Thread, Turn, User
from studio.models.thread import MAX_TITLE_LENGTH
from studio.queries.access import require_role
from studio.upstream.listing import Json

MAX_TURNS = 200

Status = Turn.Status


@transaction.atomic
def begin_turn(
    author: User, endpoint: Endpoint, thread_key: str, *, key: str, parent_key: str, title: str, messages: list[Json]
) -> Turn:
    """Starts a turn, and the thread if it is new. Calls that await approval in the parent turn are dropped."""
    require_role(author, endpoint.team, Role.VIEWER)
    threads = Thread.objects.select_for_update()
    thread, _ = threads.get_or_create(
        author=author,
        team=endpoint.team,
        endpoint_slug=endpoint.slug,
        key=thread_key,
        defaults={"endpoint": endpoint, "title": _as_title(title) or "Untitled"},
    )
    if thread.endpoint_id != endpoint.pk:
        raise RefusedError("This thread's endpoint was removed, and another now has its name. Start a new thread.")
    if thread.turns.filter(key=key).exists():
        raise RefusedError("This message has been sent already. Reload the page to see its answer.")
    if thread.turns.count() >= MAX_TURNS:
        raise RefusedError(f"A thread holds at most {MAX_TURNS} messages. Start a new one.")
    if parent_key:
        _close(thread, parent_key)
    thread.shown_turn, thread.used_at = key, timezone.now()
    thread.save(update_fields=["shown_turn", "used_at"])
    audit(author, endpoint.team, "thread.run", thread, endpoint=endpoint.slug)
    return thread.turns.create(key=key, parent_key=parent_key, messages=messages)


@transaction.atomic
def resume_turn(author: User, thread: Thread, key: str, answered: set[str]) -> Turn:
    """Resumes a turn with the answer to its first waiting call. If two tabs answer it, only the first succeeds.

    Calls run in order, so an approval of a later call could not take effect until the earlier ones were answered.
    """
    _require_author(author, thread)
    turn = thread.turns.select_for_update().filter(key=key, status=Status.WAITING).first()
    if turn is None or answered != {turn.ending["outcome"]["interrupts"][0]["id"]}:
        raise RefusedError("This is not what is waiting for approval. It may have been answered in another tab.")
    turn.status, turn.ending, turn.saved_at = Status.RUNNING, {}, timezone.now()
    turn.save(update_fields=["status", "ending", "saved_at"])
    audit(author, thread.team, "thread.resume", thread, endpoint=thread.endpoint_slug)
    return turn


@transaction.atomic
def allow_tools(author: User, thread: Thread, names: Collection[str]) -> None:
    """Lets read-only tools run in this thread without approval."""
    _require_author(author, thread)
    if thread.endpoint and names:
        thread.allowed_tools.add(*thread.endpoint.entries.filter(name__in=names, is_included=True))
        audit(author, thread.team, "thread.allow", thread)


@transaction.atomic
def disallow_tool(author: User, thread: Thread, name: str) -> None:
    """Makes the tool's calls wait for approval again."""
    _require_author(author, thread)
    if entries := [entry for entry in thread.allowed_tools.all() if entry.name == name]:
        thread.allowed_tools.remove(*entries)
        audit(author, thread.team, "thread.disallow", thread)


@transaction.atomic
def save_rerun(author: User, thread: Thread, key: str, rerun: Rerun) -> None:
    """Stores a rerun in the turn with this key, unless a rerun that started later has answered first."""
    _require_author(author, thread)
    turn = thread.turns.select_for_update().filter(key=key).first()
    calls = (call for message in (turn.messages if turn else ()) for call in message.get("toolCalls") or ())
    if turn is None or all(call["id"] != rerun.call_id for call in calls):
        raise RefusedError("The thread has no such call.")
    stored = turn.reruns.filter(call_id=rerun.call_id)
    if not stored.filter(started_at__gt=rerun.started_at).exists():
        stored.delete()
        rerun.turn = turn
        rerun.save()


def save_progress(turn: Turn, messages: list[Json] | None) -> bool:
    """Records that the run is alive, with its messages if they changed. Returns False if the run must stop."""
    changes = {} if messages is None else {"messages": messages}
    return bool(Turn.objects.filter(pk=turn.pk, status=Status.RUNNING).update(saved_at=timezone.now(), **changes))


@transaction.atomic
def end_turn(turn: Turn, messages: list[Json], status: Status, ending: Json) -> None:
    """Saves the run's outcome. A turn that was stopped meanwhile stays stopped, and keeps its messages."""
    row = Turn.objects.filter(pk=turn.pk)
    row.update(messages=messages, saved_at=timezone.now())
    row.filter(status=Status.RUNNING).update(status=status, ending=ending)


@transaction.atomic
def stop_turn(author: User, turn: Turn) -> None:
    """Marks the turn as stopped. The process that runs it notices when it next saves its progress."""
    _require_author(author, turn.thread)
    if Turn.objects.filter(pk=turn.pk, status=Status.RUNNING).update(status=Status.STOPPED):
        audit(author, turn.thread.team, "thread.stop", turn.thread)


def show_branch(author: User, turn: Turn) -> None:
    """Remembers which branch the thread shows. This is not audited."""
    _require_author(author, turn.thread)
    Thread.objects.filter(pk=turn.thread_id).update(shown_turn=turn.key)


@transaction.atomic
def rename_thread(author: User, thread: Thread, title: str) -> None:
    _require_author(author, thread)
    if not (title := _as_title(title)):
        raise RefusedError("A thread needs a name.")
    thread.title = title
    thread.save(update_fields=["title"])
    audit(author, thread.team, "thread.rename", thread)


@transaction.atomic
def delete_thread(author: User, thread: Thread) -> None:
    _require_author(author, thread)
    audit(author, thread.team, "thread.delete", thread)
    thread.delete()


def _close(thread: Thread, key: str) -> None:
    turn = thread.turns.select_for_update().defer("messages").filter(key=key).first()
    if turn is None:
        raise RefusedError("The message before this one is gone. Its thread may have been deleted.")
    if turn.current_status == Status.RUNNING:
        raise RefusedError("The last message is still being answered. Wait for that, or stop it.")
    turn.status = Status.DONE if turn.status == Status.WAITING else turn.current_status
    turn.save(update_fields=["status"])


def _require_author(author: User, thread: Thread) -> None:
    require_role(author, thread.team, Role.VIEWER)
    if thread.author_id != author.pk:
        raise PermissionDenied("A thread is private to its author.")


def _as_title(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text[: MAX_TITLE_LENGTH * 10])
    return Truncator(" ".join(printable.split())).chars(MAX_TITLE_LENGTH)[:MAX_TITLE_LENGTH]
