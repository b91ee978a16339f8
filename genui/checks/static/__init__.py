"""The checks that need no browser."""

from collections.abc import Iterable
from dataclasses import replace

from genui.checks.places import Place, code_in, queries_of
from genui.checks.report import STATIC_CHECKS, Check, judged, not_run
from genui.checks.static.bindings import check_bindings
from genui.checks.static.packs import check_packs
from genui.checks.static.queries import query_faults
from genui.checks.static.state import state_faults, uses_state
from genui.checks.static.syntax import syntax_faults
from genui.checks.static.tools import tool_faults
from genui.checks.subject import Subject
from genui.packs import pack_components_in
from genui.spec import SpecError, validate_spec
from genui.spec.catalog import optional_module

MAX_PAGE_BYTES = 2**20


def check_statically(subject: Subject) -> list[Check]:
    try:
        subject = replace(subject, spec=validate_spec(subject.spec))
    except SpecError as error:
        others = [not_run(name, "The spec is not valid.") for name in STATIC_CHECKS if name != "schema"]
        return [judged("schema", map(str, error.problems)), *others]
    with_code = code_in(subject.spec)
    forbidden = [] if subject.allows_custom else with_code
    urls = judged("outside_urls", (fault for place in with_code for fault in _url_faults(place)))
    if any(place.get("domains") for place in with_code):
        urls = replace(urls, label="Only declared domains are loaded from")
    return [
        judged("schema", []),
        judged(
            "custom_code", (f"{place}: This team forbids custom code. Use other components." for place in forbidden)
        ),
        *([check_packs(subject)] if pack_components_in(subject.spec) else []),
        *check_bindings(subject),
        *([judged("state", state_faults(subject))] if uses_state(subject.spec) else []),
        *([judged("queries", query_faults(subject))] if queries_of(subject.spec) else []),
        judged("tools", tool_faults(subject)),
        judged("size", _size_faults(subject)),
        judged("syntax", (fault for place in with_code for fault in syntax_faults(place))),
        urls,
    ]


def _url_faults(place: Place) -> Iterable[str]:
    """What a component with code would load from outside, as `url_faults` in its own `checks.py` finds it."""
    own_checks = optional_module(place.type, "checks")
    return own_checks.url_faults(place) if own_checks else ()


def _size_faults(subject: Subject) -> list[str]:
    size = len(subject.html().encode(errors="replace"))
    if size <= MAX_PAGE_BYTES:
        return []
    return [
        f"The page has {size:,} bytes, and some hosts refuse more than {MAX_PAGE_BYTES:,}. "
        "It holds the runtime, the spec, and the tool's description and input schema."
    ]
