"""Edits to the calls that a view makes by itself: their paging, and when they run again."""

from typing import Annotated, Literal

from pydantic import Field

from genui.components.properties import OWN_CALL
from genui.definitions import is_app
from genui.designer.paging import find_paging
from genui.edits.base import ACCEPTS_ONE_ITEM, WiringEdit, one_of
from genui.edits.context import Context, Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.places import Place
from genui.edits.references import callers_in
from genui.edits.view import View
from genui.edits.writes import id_of

_Call = Annotated[str, one_of("call")]
"""A query's name, or "result" for the view's own call."""


class AddPaging(WiringEdit):
    """Adds "Load more", which asks the tool for its next page."""

    op: Literal["add_paging"]
    query: _Call | None = None

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return any(paging_for(context) and not more for _, context, more in calls_of(view))

    def apply(self, view: View) -> None:
        calls = calls_of(view, self.query)
        if all(query is None for query, _, _ in calls):
            require_own_call(view)
        pageable = [(query, more) for query, context, has in calls if (more := has or paging_for(context))]
        if not pageable:
            raise EditError(
                "Nothing shows how to ask for the next page. The tool needs an argument for a page number, "
                "or one for a cursor and a sample that holds the next cursor."
            )
        for query, more in pageable:
            _set_paging(view, query, more)


class RemovePaging(WiringEdit):
    """Takes it away."""

    op: Literal["remove_paging"]
    query: _Call | None = None

    @classmethod
    def is_offered(cls, view: View) -> bool:
        return any(more for _, _, more in calls_of(view))

    def apply(self, view: View) -> None:
        for query, _, _ in calls_of(view, self.query):
            _set_paging(view, query, None)


class SetRefresh(WiringEdit):
    """Sets which queries a button or a form loads again. "result" is the view's own call."""

    op: Literal["set_refresh"]
    label: Annotated[str, one_of("caller")]
    queries: Annotated[list[_Call], Field(max_length=12), ACCEPTS_ONE_ITEM]

    def apply(self, view: View) -> None:
        callers = [caller for place in view.places() for caller in callers_in(place)]
        if self.label not in (labels := [caller["label"] for caller in callers]):
            raise unknown_name_error("button or form", self.label, labels)
        if OWN_CALL in self.queries:
            require_own_call(view)
        ids = [name if name == OWN_CALL else id_of(view, view.find(name, "query")) for name in self.queries]
        for caller in (each for each in callers if each["label"] == self.label):
            caller.pop("refresh", None)
            caller.update({"refresh": list(dict.fromkeys(ids))} if ids else {})


def calls_of(view: View, query: str | None = None) -> list[tuple[Place | None, Context, Json | None]]:
    """The call of this name, or else all calls, each with its data and its paging. None is the view's own call."""
    whole = view.whole
    own = (None, whole.context, whole.more)
    if query == OWN_CALL:
        return [own]
    queries = [whole.find(query, "query")] if query else whole.places("query")
    calls = [(each, whole.context.of_tool(each.node["tool"]), each.node.get("more")) for each in queries]
    return [*([] if query else [own]), *calls]


def paging_for(context: Context) -> Json | None:
    return find_paging(context.definition, context.answers) if context.can_run_again else None


def require_own_call(view: View) -> None:
    """Raises EditError unless the view may run its own tool again."""
    context = view.whole.context
    if is_app(context.definition):
        raise EditError("An app has no call of its own. Name one of its queries.")
    if not context.can_run_again:
        raise EditError("This tool is not marked as read-only, so its view cannot run it again by itself.")


def _set_paging(view: View, query: Place | None, more: Json | None) -> None:
    if query is None:
        view.more = more
    elif more:
        query.node["more"] = more
    else:
        query.node.pop("more", None)
