from typing import Literal

from genui.components.base import ContentNode
from genui.components.examples import ASK_ACTION, ORDERS, Example
from genui.components.properties import Action


class Button(Action, ContentNode):
    """An action by itself. It has one of tool, rerun, message, url and context, or else only set or refresh."""

    type: Literal["button"]

    rank = 50
    examples = [Example("Follow up", "Sends a message to the chat.", {"type": "button", **ASK_ACTION}, ORDERS[0])]
