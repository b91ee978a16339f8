from typing import Literal

from genui.components.base import ContentNode
from genui.components.examples import PICTURE, Example
from genui.components.properties import ImageUrl, Label


class Image(ContentNode):
    """A picture. One on the web is offered as a link, since a view makes no outside request."""

    type: Literal["image"]
    url: ImageUrl
    """A data: URL or a web address."""
    alt: Label
    """What it shows, for those who cannot see it."""

    rank = 40
    template_properties = ("url", "alt")
    losses = {"outline": "Loads from the endpoint's image domains, or else is a link."}
    examples = [
        Example(
            "Cover",
            "A picture from a field.",
            {"type": "image", "url": "{{cover}}", "alt": "Hills in the sun"},
            {"cover": f"data:image/svg+xml;base64,{PICTURE}"},
        )
    ]
