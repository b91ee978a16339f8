from typing import Literal

from genui.components.base import Properties
from genui.components.card import CardFace
from genui.components.examples import CARD_FACE, ORDERS, Example
from genui.components.properties import Sort


class Cards(CardFace):
    """A card for each row. Texts such as the title take each row's {{field}}."""

    type: Literal["cards"]
    sort: Sort | None = None
    """The order of the cards."""

    rank = 60
    repeats_per_row = True
    losses = {"outline": "The first 50."}
    noun = "set of cards"
    examples = [Example("Open orders", "A card for each row.", {"type": "cards", **CARD_FACE}, ORDERS[:6])]

    @classmethod
    def defaults_to_all_fields(cls, node: Properties) -> bool:
        return "title" not in node and "children" not in node
