"""Keeps what refers to a query or a state in step with the edits that remove one."""

from collections.abc import Callable, Sequence

from genui.edits.context import Json
from genui.edits.places import Place

_EFFECTS = ("tool", "rerun", "message", "url", "context", "set", "refresh")


class References:
    """Remembers which queries a view had, and which state it used, before the last edit."""

    def __init__(self) -> None:
        self._query_ids: set[str] = set()
        self._used_state: set[str] = set()

    def drop_dangling(self, places: Sequence[Place], state: Json, detach: Callable[[Place], object]) -> None:
        """Takes removed queries out of every "refresh", and forgets the state that nothing uses any more."""
        query_ids = {place.node["id"] for place in places if place.type == "query" and "id" in place.node}
        if gone := self._query_ids - query_ids:
            for place in places:
                _stop_refreshing(place, gone, detach)
        used_state = {name for name in state if any(_uses(place.node, name) for place in places)}
        for name in self._used_state - used_state:
            state.pop(name, None)
        self._query_ids, self._used_state = query_ids, used_state


def callers_in(place: Place) -> list[Json]:
    """The component's actions, and the component itself if it is a button or a form."""
    return [*place.node.get("actions", []), *([place.node] if place.type in ("button", "form") else [])]


def _stop_refreshing(place: Place, gone: set[str], detach: Callable[[Place], object]) -> None:
    for caller in callers_in(place):
        if kept := [name for name in caller.pop("refresh", []) if name not in gone]:
            caller["refresh"] = kept
    # A button that only refreshed those queries has nothing left to do.
    if actions := [action for action in place.node.pop("actions", []) if any(map(action.get, _EFFECTS))]:
        place.node["actions"] = actions
    if place.type == "button" and not any(map(place.node.get, _EFFECTS)):
        detach(place)


def _uses(value: object, name: str) -> bool:
    if isinstance(value, list):
        return any(_uses(item, name) for item in value)
    if not isinstance(value, dict):
        return isinstance(value, str) and f"$state.{name}" in value
    is_set = isinstance(value.get("set"), dict) and name in value["set"]
    # Custom code may read any state.
    is_named = name in (value.get("$state"), value.get("state")) or value.get("type") == "custom"
    return is_set or is_named or any(_uses(member, name) for member in value.values())
