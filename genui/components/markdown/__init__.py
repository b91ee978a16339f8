from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example

_NOTES = """\
# Release 4.2

Checkout is **faster**, and `POST /orders` takes a note. See [the guide](https://example.com/guide).

- Gift wrapping
- Refunds
  - in part or in full

| Region | Rollout |
|---|--:|
| Europe | 100% |
| Asia | 40% |
"""


class Markdown(DataNode):
    """Text from the result, formatted as Markdown. It also takes HTML, a rich-text tree or a mail's MIME parts."""

    type: Literal["markdown"]

    rank = 90
    losses = {"outline": "Its source, as plain text."}
    noun = "Markdown block"
    examples = [Example("Release notes", "Headings, lists, tables and links.", {"type": "markdown"}, _NOTES)]
