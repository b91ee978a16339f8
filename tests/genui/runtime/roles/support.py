"""Reads the standard view through its outline, which makes the same choices as a page and needs no browser."""

from genui.dialects import ToolView, outline
from genui.spec import validate_spec
from tests.genui.dialects.test_outline import flat
from tests.support.host.views import result_of

NAMES = ["Ada Quill", "Bram Okoye", "Chen Li", "Dara Voss"]
TITLES = ["Printer jams", "Wrong VAT number", "Crash on launch", "Slow search"]


def uuid(n):
    return f"3f2b{n:04}-9c1d-4e7a-b2c4-8d91a7e05f00"


def moment(n):
    return f"2020-03-{20 - n}T09:00:00Z"


def each(make):
    return [make(n) for n in range(len(NAMES))]


def things(**fields):
    """Rows with an opaque id and a title. A list gives a value for each row."""
    return each(
        lambda n: (
            {"id": uuid(n), "title": TITLES[n]}
            | {key: value[n] if isinstance(value, list) else value for key, value in fields.items()}
        )
    )


def blocks(data, root=None, *, name="fetch", arguments=(), given=None, **spec):
    tool = {"name": name, "inputSchema": {"type": "object", "properties": {key: {} for key in arguments}}}
    view = ToolView(validate_spec({"root": root or {"type": "auto"}, **spec}), tool)
    return list(flat(outline.outline(view, given or {}, result_of(data))))


def cards(data, root=None, **options):
    """For each thing, its texts in order. A state is "text (tone)", and a link its address."""
    return [texts_of(flat(card)) for card in blocks(data, root, **options) if card["kind"] == "card"]


def texts_of(some):
    texts = []
    for block in some:
        if block["kind"] == "badge":
            texts.append(f"{block['text']} ({block['tone']})")
        elif block["kind"] == "button":
            texts.append(block["effect"].get("url", block["label"]))
        elif block["kind"] == "fields":
            texts += [": ".join(pair) for pair in block["pairs"]]
        elif "text" in block:
            texts += block["text"].split(" · ")
    return texts
