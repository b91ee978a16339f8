"""A user's own threads in the playground."""

from django.db.models import QuerySet

from studio.models import Endpoint, Rerun, Role, Team, Thread, Turn, User
from studio.upstream.listing import Json


def threads_of(author: User, team: Team) -> QuerySet[Thread]:
    """The author's threads. Nobody can read another user's threads, not even an owner or an operator."""
    return Thread.objects.filter(author=author, team=team).select_related("team", "endpoint")


def thread_on(endpoint: Endpoint, author: User, key: str) -> Thread | None:
    return threads_of(author, endpoint.team).filter(endpoint=endpoint, key=key).first()


def tools_allowed_in(thread: Thread) -> list[str]:
    """The present names of the tools that the thread's author lets run without asking."""
    return sorted(thread.allowed_tools.filter(is_included=True).values_list("name", flat=True))


def messages_before(turn: Turn) -> list[Json]:
    """The messages that precede the turn in its branch, oldest first."""
    keys = _path_to(turn.parent_key, _parents_in(turn.thread))
    return [message for earlier in turn.thread.turns.filter(key__in=keys) for message in earlier.messages]


def reruns_in(thread: Thread) -> dict[str, Rerun]:
    """The thread's reruns by call ID, without their whole results."""
    return {rerun.call_id: rerun for rerun in Rerun.objects.filter(turn__thread=thread).defer("result")}


def branch_through(thread: Thread, key: str) -> list[tuple[Turn, list[str]]]:
    """The branch through a turn: its ancestors and newest descendants, each with the keys of its siblings."""
    parents = _parents_in(thread)
    children: dict[str, list[str]] = {}
    for child, parent in parents.items():
        children.setdefault(parent, []).append(child)
    while key in children:
        key = children[key][-1]
    turns = thread.turns.filter(key__in=_path_to(key, parents)).prefetch_related("reruns")
    return [(turn, children[turn.parent_key]) for turn in turns]


def call_in(turn: Turn, call_id: str) -> tuple[str | None, Json, Json] | None:
    """The tool's ID, and the arguments and whole result that an answered call's view shows now."""
    for message in turn.messages:
        if message["role"] == "activity" and (call := message["content"])["toolCallId"] == call_id:
            if rerun := turn.reruns.filter(call_id=call_id).first():
                return call.get("toolId"), rerun.arguments, rerun.result
            return call.get("toolId"), call["toolInput"], call["result"]
    return None


def may_call_write_tools(role: Role, endpoint: Endpoint) -> bool:
    """Whether a member gets more than the read-only tools. A viewer does only if an MCP client would get them too."""
    return role >= Role.EDITOR or endpoint.access in (Endpoint.Access.OPEN, Endpoint.Access.OAUTH)


def _parents_in(thread: Thread) -> dict[str, str]:
    return dict(thread.turns.values_list("key", "parent_key"))


def _path_to(key: str, parents: dict[str, str]) -> list[str]:
    return [*_path_to(parents[key], parents), key] if key else []
