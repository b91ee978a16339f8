"""The catalog's only component that holds code, and the API that its script can use."""

from typing import Annotated, Literal

from pydantic import Field

from genui.components.base import DataNode
from genui.components.custom.examples import TASK_BOARD
from genui.components.properties import Label

CUSTOM_API = """\
"html" is the body's markup, and "css" its styles. "script" runs once for each result, after the markup is in place, \
as the body of an async function. It has the DOM and the global `view`:
- `view.data`: the data at "from", already parsed. Rows are an array of objects. Very long integers are strings.
- `view.input`: the arguments that gave the result.
- `view.render(element, component, data)`: draws a catalog component in an element, as in \
`view.render(cell, {type: "badge", text: "{{status}}"}, row)`. Without `data`, it gets `view.data`.
- `await view.callTool(name, args)`: calls a tool that "tools" lists, and gives its data. Call it only from a click or \
key handler. The view asks the user before a tool changes data. If they decline or the tool fails, it throws, and the \
view says why.
- `view.theme`: "light" or "dark". `view.onTheme(callback)` reports a change.
Text, buttons and inputs are already styled. Take colours from the variables --text, --muted, --bg, --bg-subtle, \
--border, --accent, --info, --success, --warning and --danger, as in `color: var(--muted)`, so that both themes work.
Put data in the page with `textContent`, never `innerHTML`. The height follows the content, so use no vh units. Fit a \
width of 360px. There is no network, library, link, storage, eval, alert or confirm."""


class Custom(DataNode):
    """Your own HTML, CSS and script, in a frame with no network. Only for what no other component can show."""

    type: Literal["custom"]
    html: str
    """The markup of its body."""
    css: str | None = None
    """Its styles."""
    script: str | None = None
    """JavaScript that runs once for each result, with the data in view.data."""
    tools: Annotated[list[Label], Field(max_length=8)] | None = None
    """The only tools that it may call, named as in an action."""

    rank = 1000
    code_properties = ("html", "css", "script")
    losses = {"outline": "Its data, as the standard view."}
    noun = "custom component"
    property_nouns = {"html": "markup", "css": "styles"}
    examples = [TASK_BOARD]
