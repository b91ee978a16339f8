"""Each component at work, on invented data."""

from genui.spec.chart import EXAMPLES as CHART_EXAMPLES
from genui.spec.example import Example
from genui.spec.map import EXAMPLES as MAP_EXAMPLES

EXAMPLES: list[Example] = [*CHART_EXAMPLES, *MAP_EXAMPLES]
