from typing import Literal

from genui.components.examples import TICKETS, Example
from genui.components.items import Things


class Item(Things):
    """One thing as a page: its heading and state, key facts, body and lists. All its other fields are a click away."""

    type: Literal["item"]

    rank = 22
    shows_one_record = True
    noun = "page"
    losses = {"outline": "Without the fold that has all the fields."}
    examples = [Example("Ticket", "The description is Markdown.", {"type": "item"}, TICKETS[0])]
