"""Writes docs/catalog.md: `python -m genui.spec.reference > docs/catalog.md`."""

import json
import sys
from itertools import groupby

from genui.spec.describe import Entry, component_entries, notation, part_entries
from genui.spec.examples import EXAMPLES
from genui.spec.validation import MAX_BYTES, MAX_DEPTH

_INTRODUCTION = f"""\
# The catalog

<!-- Generated: python -m genui.spec.reference > docs/catalog.md -->

Use this page to write a view's spec by hand, under **Edit the spec** on [a tool's page](studio.md#the-workbench). The
page lists every built-in component with an example. This spec shows the demo's orders, with the largest first:

```json
{{"version": 1, "root": {{"type": "table", "from": "/orders", "sort": {{"field": "total", "order": "desc"}}}}}}
```

[How views behave](views.md) describes what the components do at run time.

A spec is JSON: {{"version": 1, "title": "...", "root": ...}}. A component is an object with a "type".
- "from" is a JSON pointer into the result's data, such as "/rows". Leave it out for all of the data. Inside a card or \
a row's detail it starts at that row, and inside "show" at the answer.
- A field is a key of a row or record, such as "amount", or a pointer into it, such as "/customer/name".
- Beside "root", "fields" sets a field's label and format once for the whole view, as in \
`"fields": {{"amount": {{"format": "money", "scale": "minor"}}}}`. Each value is a [FieldSettings](#fieldsettings). A \
column's or a metric's own properties come first.
- A component's titles, texts, messages and URLs may hold {{{{field}}}}, which is replaced by that field's value.
- Beside "root", "state" gives names their first values, and "more" is a [More](#more) that pages the view's own call. \
A text takes a state as {{{{$state.name}}}}, and an argument as {{"$state": name}}.
- Any component may have "when", and is then shown only if that holds. One with "from" may have "where", which keeps \
only some rows. Each is a [Condition](#condition), or a list of conditions that must all hold.
- A component whose data does not fit is shown as auto, with a note.
- A spec is at most {MAX_BYTES:,} bytes and {MAX_DEPTH} levels deep. A null property counts as left out.

A spec may also hold the components of an approved [pack](extending.md#component-packs), or be one imported
[widget](extending.md#import-a-widget).

Required properties are in bold. The studio serves the same list at `/elements`.
"""


def reference() -> str:
    lines = [_INTRODUCTION]
    for category, entries in groupby([*component_entries(), *part_entries()], lambda entry: entry.category):
        lines.append(f"## {category.capitalize()}\n")
        lines += map(_section, entries)
    return "\n".join(lines)


def _section(entry: Entry) -> str:
    lines = [f"### {entry.name}", "", entry.description, "", "| Property | Type | Meaning |", "|---|---|---|"]
    for each in entry.properties:
        name = f"**`{each.name}`**" if each.is_required else f"`{each.name}`"
        kind = notation(each.schema).replace("|", r" \| ")
        lines.append(f"| {name} | `{kind}` | {each.description} |")
    if entry.name == "custom":
        lines += ["", "[Custom code](extending.md#custom-code) has its API and an example."]
    elif shown := next((each for each in EXAMPLES if each.component == entry.name), None):
        lines += ["", "```json", json.dumps(shown.spec if shown.state else shown.root), "```"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.write(reference())
