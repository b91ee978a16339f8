"""What differs between the parts of two views, in the words that a case's `may_change` uses."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from genui.evaluation.parts import Part, plain

_OF_A_COLUMN = ("label", "format", "currency", "scale", "unit")


def changes_beyond(allowed: Sequence[str], before: list[Part], after: list[Part]) -> list[str]:
    """The changes that no glob in `allowed` covers. Each glob covers the changes of one part only."""
    pairs = _pair(before, after)
    # One entry of the spec's "fields" is one change, in however many parts it shows.
    settings = {
        f"{after[new].type}.{name}": setting for _, new in pairs for name, setting in after[new].inherited.items()
    }
    permitted = {setting for change, setting in settings.items() if _covering(allowed, change)}
    unused, beyond = list(allowed), []
    for changes in _changes_by_part(before, after, pairs, permitted):
        used = {change: _covering(unused, change) for change in changes}
        beyond += [change for change, glob in used.items() if glob is None]
        for glob in set(filter(None, used.values())):
            unused.remove(glob)
    return beyond


def _covering(globs: Sequence[str], change: str) -> str | None:
    """The first glob that covers a change. Whoever may change a format may change its scale and unit too."""
    names = (change, re.sub(r"^(\w+)\.(?:scale|unit)\b", r"\1.format", change))
    return next((glob for glob in globs for name in names if fnmatchcase(name, glob)), None)


def _changes_by_part(
    before: list[Part], after: list[Part], pairs: list[tuple[int, int]], permitted: set[str]
) -> list[list[str]]:
    changes = [
        [
            f"{before[old].type}.{name}"
            for name in _differences(before[old], after[new])
            if after[new].inherited.get(name) not in permitted
        ]
        for old, new in pairs
    ]
    kept, continued = {old for old, _ in pairs}, {new for _, new in pairs}
    changes += [[f"-{part.type}"] for part in _unpaired(before, kept)]
    changes += [[f"+{part.type}"] for part in _unpaired(after, continued)]
    positions = [new for old, new in sorted(pairs) if not before[old].is_implied]
    return changes if positions == sorted(positions) else [*changes, ["order"]]


def _unpaired(parts: list[Part], paired: set[int]) -> list[Part]:
    """The parts that came or went. What a query shows comes and goes with that query."""
    unpaired = [part for index, part in enumerate(parts) if index not in paired and not part.is_implied]
    tools = {part.properties["tool"] for part in unpaired if part.type == "query"}
    return [part for part in unpaired if part.properties.get("query") not in tools]


def _pair(before: list[Part], after: list[Part]) -> list[tuple[int, int]]:
    """Parts have no ids, so each is taken to have become the most similar part of its type."""
    candidates = sorted(
        (len(_differences(earlier, later)), old, new)
        for old, earlier in enumerate(before)
        for new, later in enumerate(after)
        if earlier.type == later.type and earlier.properties.get("query") == later.properties.get("query")
    )
    pairs: dict[int, int] = {}
    for differences, old, new in candidates:
        is_another_part = differences and (before[old].is_implied or after[new].is_implied)
        if not is_another_part and old not in pairs and new not in pairs.values():
            pairs[old] = new
    return list(pairs.items())


def _differences(before: Part, after: Part) -> list[str]:
    old, new = before.properties, after.properties

    def differs(name: str) -> bool:
        if name == "columns":  # Only their order counts. Showing or hiding one is a change to `shows`.
            first, second = old.get(name, "").split(","), new.get(name, "").split(",")
            return [key for key in first if key in second] != [key for key in second if key in first]
        aspect, _, key = name.partition(".")
        if key and aspect in _OF_A_COLUMN and not (f"shows.{key}" in old and f"shows.{key}" in new):
            return False
        if name in before.implied_properties and plain(new.get(name, "")) == plain(before.implied_properties[name]):
            return False
        return old.get(name) != new.get(name)

    return [name for name in old | new if differs(name)]
