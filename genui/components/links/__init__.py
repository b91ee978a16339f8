from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example


class Links(DataNode):
    """The result's resource links, or a list of URLs or of rows that have one."""

    type: Literal["links"]

    rank = 140
    noun = "list of links"
    examples = [
        Example(
            "Documents",
            "Resource links.",
            {"type": "links"},
            blocks=[
                {"type": "resource_link", "uri": "https://example.com/terms.pdf", "name": "Terms of sale"},
                {
                    "type": "resource_link",
                    "uri": "https://example.com/returns",
                    "name": "Returns",
                    "description": "Within 30 days.",
                },
            ],
        )
    ]
