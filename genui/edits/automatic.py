"""Replaces `auto` with the components that it stands for, so that an edit can change one of them."""

import copy

from genui.edits.context import Context, Json


def spell_out(auto: Json, base: str, context: Context) -> list[Json]:
    """The components for an `auto` whose "from" starts at `base`. It stays as it is if they are not known."""
    pointer = auto.get("from", "")
    source = context.source_at(base + pointer)
    if source is None or not source.auto:
        return [auto]
    parts = _spell_out_all(copy.deepcopy(list(source.auto)), pointer, base, context)
    conditions: Json = {key: auto[key] for key in ("when", "where") if key in auto}
    if conditions and (len(parts) > 1 or "children" in parts[0]):
        return [auto]
    parts[0] |= conditions
    if "title" not in auto:
        return parts
    if "title" in parts[0] or parts[0]["type"] == "metric":
        return [{"type": "section", "title": auto["title"], "children": parts}]
    return [parts[0] | {"title": auto["title"]}, *parts[1:]]


def _spell_out_all(nodes: list[Json], pointer: str, base: str, context: Context) -> list[Json]:
    """Each node's "from" starts at `pointer`, and is rewritten to start at `base`."""
    parts = []
    for node in nodes:
        if "children" in node:
            node["children"] = _spell_out_all(node["children"], pointer, base, context)
        elif pointer:
            node["from"] = pointer + node.get("from", "")
        parts += spell_out(node, base, context) if node["type"] == "auto" else [node]
    return parts
