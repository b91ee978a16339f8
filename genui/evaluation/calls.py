"""Writes a spec's calls and conditions in one way each, so that ids and notation do not count as differences."""

from collections.abc import Mapping
from typing import Any

from genui.components.properties import is_reference
from genui.spec.tree import OPAQUE_PROPERTIES, objects_in

_TESTS = ("is", "isNot", "above", "below")


def with_plain_calls(root: Mapping[str, Any], answers: Mapping[str, Any]) -> Any:
    """A copy in which a reference is "{{name}}", a condition is a text, and a refresh names tools rather than ids.

    Each query also gets its "show", and in "answer" the data to show.
    """
    tools = {part["id"]: part["tool"] for part in objects_in(root) if part.get("type") == "query" and "id" in part}

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(item) for item in value]
        if not isinstance(value, Mapping):
            return value
        node = {key: each if key in OPAQUE_PROPERTIES else plain(each) for key, each in value.items()}
        node |= {
            key: {name: _plain_value(each) for name, each in node[key].items()}
            for key in node.keys() & {"arguments", "values", "set"}
        }
        node |= {key: _in_words(node[key]) for key in node.keys() & {"when", "where"}}
        if "refresh" in node:
            node["refresh"] = sorted({tools.get(name, name) for name in node["refresh"]})
        if node.get("type") == "query":
            return {"show": {"type": "auto"}, **node, "id": None, "answer": answers.get(node["tool"])}
        return node

    return plain(root)


def _plain_value(value: Any) -> Any:
    if is_reference(value):
        return "{{" + (value["field"].removeprefix("/") if "field" in value else f"$state.{value['$state']}") + "}}"
    if isinstance(value, Mapping):
        return {key: _plain_value(member) for key, member in value.items()}
    return [_plain_value(item) for item in value] if isinstance(value, list) else value


def _in_words(conditions: Any) -> list[str]:
    """As in "status is open", "status isNot paid or void" and "$state.shelf is B"."""
    words = []
    for condition in conditions if isinstance(conditions, list) else [conditions]:
        subject = condition["field"].removeprefix("/") if "field" in condition else f"$state.{condition['state']}"
        for test in (test for test in _TESTS if test in condition):
            values = _plain_value(condition[test])
            listed = sorted(map(str, values)) if isinstance(values, list) else [str(values)]
            words.append(f"{subject} {test} {' or '.join(listed)}")
    return sorted(words)
