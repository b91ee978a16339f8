from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example

_SETTINGS = {"service": "checkout", "replicas": 3, "limits": {"cpu": "500m", "retry": {"times": 4, "jitter": True}}}


class Tree(DataNode):
    """Nested data, in branches that fold."""

    type: Literal["tree"]

    rank = 80
    losses = {"outline": "JSON text."}
    examples = [Example("Settings", "Branches open while there is room.", {"type": "tree"}, _SETTINGS)]
