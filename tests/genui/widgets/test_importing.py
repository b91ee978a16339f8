import json

import pytest

from genui.spec import SpecError
from genui.widgets.importing import widget_spec
from tests.genui.widgets.support import WIDGET, block

TEXT = {"type": "text", "text": "Snow"}


def imported(value, **reach):
    return widget_spec(json.dumps(value).encode(), **reach)["root"]


def with_render_data(data):
    return block(_meta={"mcpui.dev/ui-initial-render-data": data})


@pytest.mark.parametrize(
    "value",
    [block()["resource"], block(mimeType="text/html; charset=utf-8"), [TEXT, block()], {"content": [TEXT, block()]}],
    ids=["a resource", "a block", "a list of blocks", "a result"],
)
def test_the_widget_is_found_in_whatever_holds_it(value):
    assert imported(value) == {"type": "widget", "html": WIDGET}


@pytest.mark.parametrize(
    ("value", "reach", "fault"),
    [
        (["<p>Hi</p>"], {}, "This is not an HTML widget"),
        ([block(), block()], {}, "This holds 2 widgets"),
        (block("<p>\0"), {}, "Its HTML: This text holds a NUL"),
        (with_render_data([1]), {}, "Its initial render data: Write an object here."),
        (with_render_data({"ids": [2**60]}), {}, "Its initial render data, at /ids/0: A browser would round"),
        (block(), {"domains": [f"https://{n}.example" for n in range(17)]}, "Domains: This list can hold at most 16"),
        (block(), {"tools": ["x" * 300]}, 'Tools, at "xxx'),
    ],
)
def test_a_refusal_says_what_it_is_about(value, reach, fault):
    with pytest.raises(SpecError) as refusal:
        imported(value, **reach)
    assert str(refusal.value).startswith(fault)
