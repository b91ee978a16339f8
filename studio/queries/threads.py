"""A user's own threads in the playground."""

from django.db.models import QuerySet

from studio.models import Endpoint, Role, Thread, Turn, User
from studio.upstream.listing import Json


def threads_of(author: User, endpoint: Endpoint) -> QuerySet[Thread]:
    """The author's threads. Nobody can read another user's threads, not even an owner or an operator."""
    return Thread.objects.filter(author=author, endpoint=endpoint).select_related("endpoint__team")


def messages_before(turn: Turn) -> list[Json]:
    """The messages that precede the turn in its branch, oldest first."""
    keys = _path_to(turn.parent_key, _parents_in(turn.thread))
    return [message for earlier in turn.thread.turns.filter(key__in=keys) for message in earlier.messages]


def branch_through(thread: Thread, key: str) -> list[tuple[Turn, list[str]]]:
    """The branch through a turn: its ancestors and newest descendants, each with the keys of its siblings."""
    parents = _parents_in(thread)
    children: dict[str, list[str]] = {}
    for child, parent in parents.items():
        children.setdefault(parent, []).append(child)
    while key in children:
        key = children[key][-1]
    return [(turn, children[turn.parent_key]) for turn in thread.turns.filter(key__in=_path_to(key, parents))]


def call_in(turn: Turn, call_id: str) -> tuple[str, Json, Json] | None:
    """The tool's name, the arguments and the whole result of a call that has been answered."""
    for message in turn.messages:
        if message["role"] == "activity" and (call := message["content"])["toolCallId"] == call_id:
            return call["serverId"], call["toolInput"], call["result"]
    return None


def may_call_write_tools(role: Role, endpoint: Endpoint) -> bool:
    """Whether a member gets more than the read-only tools. A viewer does only if an MCP client would get them too."""
    return role >= Role.EDITOR or endpoint.access in (Endpoint.Access.OPEN, Endpoint.Access.OAUTH)


def _parents_in(thread: Thread) -> dict[str, str]:
    return dict(thread.turns.values_list("key", "parent_key"))


def _path_to(key: str, parents: dict[str, str]) -> list[str]:
    return [*_path_to(parents[key], parents), key] if key else []
