from typing import Literal

from genui.components.base import Node
from genui.components.examples import PICTURE, Example
from genui.components.properties import Label


class Media(Node):
    """The result's images, audio and video."""

    type: Literal["media"]
    title: Label | None = None
    """Its heading."""

    rank = 130
    losses = {"outline": "Images up to 750 kB. Other files are named."}
    noun = "media block"
    examples = [
        Example(
            "Snapshot",
            "An image block.",
            {"type": "media"},
            blocks=[{"type": "image", "mimeType": "image/svg+xml", "data": PICTURE}],
        )
    ]
