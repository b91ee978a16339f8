"""The conventions by which tools and their arguments are named. Every word is as `words_of` writes it."""

from dataclasses import dataclass


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Tools

READING_VERBS = _words("get list fetch read show retrieve search find query describe view lookup download wait")
ADDING_VERBS = _words("add create post new reply append leave submit")
UPDATING_VERBS = _words("update edit patch modify manage write set change save transition mark")
REMOVING_VERBS = _words("delete remove destroy erase purge trash")
ONE_CLICK_VERBS = _words("""
    retry rerun restart start stop pause resume lock unlock pin unpin star unstar mute unmute enable disable unapprove
    subscribe unsubscribe rebase play""")
"""A tool with such a verb does its job without any of its optional arguments."""
OTHER_VERBS = _words("assign unassign move link copy upload send trigger run snooze escalate refund rename reorder")
SELECTORS = _words("method action operation")
"""An argument with such a name chooses among the several things that one tool does."""
PREPOSITIONS = _words("to on for of from in")
FILLERS = _words("a an the all my detail details info full")
ABBREVIATIONS = {"pr": "pull request", "mr": "merge request", "repo": "repository", "org": "organization"}
COMMENTS = _words("comment note discussion reply")

# Rows and arguments

ENVELOPES = _words("""
    data result item node edge response value record row hit entry element content list object field attribute property
    metadata embedded payload body match resource""")
"""Such a key says nothing of what it holds."""
IDENTIFIERS = ("id", "iid", "number", "key", "identifier", "uuid", "guid", "gid", "sha", "slug", "login", "name")
"""The last word of an identifier's name, with the most telling first."""
STAND_INS = {
    "id": ("iid", "number", "key", "identifier", "uuid", "gid"),
    "iid": ("number",),
    "number": ("iid",),
    "key": ("identifier",),
    "identifier": ("key", "id"),
}
"""What else a server may mean by an identifier. An "id" may be a running number, but never the other way round."""
CONTAINERS = _words("owner repository project namespace cluster context region workspace organization tenant calendar")
"""Even where such an argument is optional, leaving it out would mean another thing of the same name."""
PORTABLE_VALUES = _words("latitude longitude lat lon lng address email url ip domain isbn symbol")
"""Such a value means the same to every tool."""
TYPED_IN = _words("""
    body text content message comment note title summary subject description reason query q search state status label
    priority amount value""")
"""A person gives such an argument. A field or an argument of the same name holds the old value, or a filter."""

# Paging

CURSOR_ARGUMENTS = _words("""
    cursor after pagetoken nextpagetoken nexttoken nextcursor startcursor pagecursor continuationtoken continuation
    paginationtoken continue marker startingafter""")
NEXT_CURSORS = (
    "nextcursor", "nextpagetoken", "nextpagecursor", "endcursor", "nexttoken", "continuationtoken", "nextmarker",
    "continue", "after",
)  # fmt: skip
PAGE_ARGUMENTS = _words("page pageno pagenum pagenumber pageindex")
OFFSET_ARGUMENTS = _words("offset start startat skip")

# States

STATE_NAMES = _words("state status")
_OPEN = ("open", "opened", "reopened")
_CLOSED = ("closed", "resolved", "done", "completed", "merged", "canceled", "cancelled")


@dataclass(frozen=True)
class Transition:
    """A change of a thing's state."""

    leads_to: tuple[str, ...]
    """The words for the new state."""
    only_from: tuple[str, ...] = ()
    """The states in which the change makes sense, where there are few."""
    never_from: tuple[str, ...] = _CLOSED
    """The states in which it makes none, besides the new state itself."""


TRANSITIONS = {
    "acknowledge": Transition(("acknowledged", "acked"), ("triggered", "firing")),
    "close": Transition(("closed",), _OPEN, ("merged", "canceled", "cancelled")),
    "resolve": Transition(("resolved",)),
    "complete": Transition(("completed", "done")),
    "reopen": Transition(_OPEN, ("closed", "resolved", "done", "completed"), ("merged",)),
    "approve": Transition(("approved",)),
    "reject": Transition(("rejected",)),
    "merge": Transition(("merged",), _OPEN),
    "publish": Transition(("published", "publish"), never_from=()),
    "cancel": Transition(("canceled", "cancelled"), never_from=(*_CLOSED, "success", "failed", "skipped")),
    "archive": Transition(("archived",), never_from=()),
}
"""By verb, in the order in which they are offered."""

VERBS = frozenset(TRANSITIONS).union(
    READING_VERBS, ADDING_VERBS, UPDATING_VERBS, REMOVING_VERBS, ONE_CLICK_VERBS, OTHER_VERBS
)
