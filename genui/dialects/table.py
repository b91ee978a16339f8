"""The table of component against dialect in docs/dialects.md. `python -m genui.dialects.table` prints it."""

from itertools import pairwise

from genui.dialects import DIALECTS
from genui.dialects.base import ACTIONS, FLOW_PROPERTIES
from genui.spec.catalog import COMPONENTS


def table() -> str:
    names = [f"`{name}`" for name in (*COMPONENTS, *FLOW_PROPERTIES)] + ["widget", "pack component", "inputs"]
    rows = [["", *(dialect.title for dialect in DIALECTS.values())], ["---"] * (len(DIALECTS) + 1)]
    for name in [*names, *(f"{kind} action" for kind in ACTIONS)]:
        losses = ["", *(dialect.losses.get(name.strip("`"), "") for dialect in DIALECTS.values())]
        rows.append([name, *(("←" if words == left else words) if words else "✓" for left, words in pairwise(losses))])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


if __name__ == "__main__":
    print(table(), end="")
