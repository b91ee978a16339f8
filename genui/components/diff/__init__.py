from typing import Literal

from genui.components.base import DataNode
from genui.components.examples import Example

_PATCH = """\
--- a/shipping.py
+++ b/shipping.py
@@ -7,3 +7,4 @@
 def postage(weight):
-    return 4.5
+    base = 4.5
+    return base + weight * 0.8
 # Prices are in euros.
"""


class Diff(DataNode):
    """A unified diff, with added and removed lines marked."""

    type: Literal["diff"]

    rank = 110
    losses = {"outline": "Plain text."}
    examples = [Example("Changes", "A unified diff.", {"type": "diff"}, _PATCH)]
