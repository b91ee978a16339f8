"""The playground's threads. The audit log records that a thread was used, but never its content."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from studio.actions.audit import audit
from studio.actions.errors import RefusedError
from studio.models import Endpoint, Role, Thread, Turn, User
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
        author=author, endpoint=endpoint, key=thread_key, defaults={"title": _as_title(title) or "Untitled"}
    )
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
    """Resumes a turn that awaits approval. If two tabs answer the same interrupts, only the first succeeds."""
    _require_author(author, thread)
    turn = thread.turns.select_for_update().filter(key=key, status=Status.WAITING).first()
    if turn is None or answered != {each["id"] for each in turn.ending["outcome"]["interrupts"]}:
        raise RefusedError("This is not what is waiting for approval. It may have been answered in another tab.")
    turn.status, turn.ending, turn.saved_at = Status.RUNNING, {}, timezone.now()
    turn.save(update_fields=["status", "ending", "saved_at"])
    audit(author, thread.endpoint.team, "thread.resume", thread, endpoint=thread.endpoint.slug)
    return turn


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
        audit(author, turn.thread.endpoint.team, "thread.stop", turn.thread)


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
    audit(author, thread.endpoint.team, "thread.rename", thread)


@transaction.atomic
def delete_thread(author: User, thread: Thread) -> None:
    _require_author(author, thread)
    audit(author, thread.endpoint.team, "thread.delete", thread)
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
    require_role(author, thread.endpoint.team, Role.VIEWER)
    if thread.author_id != author.pk:
        raise PermissionDenied("A thread is private to its author.")


def _as_title(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text[: MAX_TITLE_LENGTH * 10])
    return Truncator(" ".join(printable.split())).chars(MAX_TITLE_LENGTH)[:MAX_TITLE_LENGTH]
