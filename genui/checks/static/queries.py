"""Checks a spec's queries, which call tools without a click."""

from collections.abc import Iterator

from genui.checks.places import Place, queries_of
from genui.checks.references import references_in
from genui.checks.subject import Subject
from genui.checks.wording import quoted
from genui.components.query import MAX_QUERIES
from genui.definitions import is_read_only


def query_faults(subject: Subject) -> Iterator[str]:
    queries = queries_of(subject.spec)
    first_with_id: dict[str, Place] = {}
    for query in queries:
        tool, name = query.get("tool"), query.get("id")
        if tool in subject.tools and not is_read_only(subject.tools[tool]):
            yield (
                f"{query}: {quoted(tool)} is not read-only, and a query calls its tool without a click. "
                'Use a button or a "form". If the tool only reads, a reviewer can mark it as read-only.'
            )
        if name and (first := first_with_id.setdefault(name, query)) is not query:
            yield f"{query}: The query at {first.path} has the id {quoted(name)} too. Give each query its own id."
        if outer := _repeated_query(query, subject):
            yield (
                f"{query}: It is inside the query at {outer.path}, and calls {quoted(tool)} with the same arguments, "
                'which is a loop. Put what it shows directly in that query\'s "show".'
            )
    # Each query past the limit is a fault of its own, so that pruning gains by removing one.
    for query in queries[MAX_QUERIES:]:
        yield (
            f"{query}: A view may have {MAX_QUERIES} queries, and this one has {len(queries)}. "
            'Show several parts of one answer with a "stack" in one query, or load some with a button.'
        )


def _repeated_query(query: Place, subject: Subject) -> Place | None:
    """The query around this one that makes the same call, if any."""
    takes_fields = any(each.kind == "field" for each in references_in(query.get("arguments")))

    def call_of(place: Place) -> tuple[object, object]:
        return subject.tools.get(place.get("tool"), place.get("tool")), place.get("arguments", {})

    for inner, outer in query.steps_outward():
        if takes_fields and inner.holder == "detail":
            return None  # Each opened row gives other arguments, as when a folder is opened in a folder.
        if outer.type == "query" and call_of(outer) == call_of(query):
            return outer
    return None
