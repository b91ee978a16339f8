from typing import Literal

from pydantic import Field

from genui.components.base import Node
from genui.components.examples import METRICS, ORDERS, TABLE, Example
from genui.components.properties import Child, Label, Model


class Tab(Model):
    """One page of tabs."""

    label: Label
    """The tab's text."""
    children: list[Child] = Field(min_length=1)
    """What it holds."""


class Tabs(Node):
    """Pages, of which one shows at a time."""

    type: Literal["tabs"]
    tabs: list[Tab] = Field(min_length=1, max_length=12)
    """The pages."""

    rank = 30
    category = "layout"
    shows_data = False
    nested_properties = ("tabs",)
    prunable = ("tabs[]",)
    openers = {"tabs": "[role=tab][aria-selected=false]"}
    losses = {"remote-dom": "Each page under a heading."}
    noun = "set of tabs"
    examples = [
        Example(
            "Order book",
            "Two ways to look at one result.",
            {
                "type": "tabs",
                "tabs": [{"label": "Orders", "children": [TABLE]}, {"label": "Totals", "children": METRICS}],
            },
            ORDERS,
        )
    ]
