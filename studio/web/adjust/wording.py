"""The controls' words for a spec's properties, and the edits' and the checks' messages in those words."""

import re
from collections.abc import Collection

LABELS = {
    "above": "is more than",
    "against": "Compare with",
    "aggregate": "Combine by",
    "alt": "Description",
    "arguments": "Arguments",
    "badge": "Badge",
    "below": "is less than",
    "bucket": "Period",
    "collapsed": "Folded at first",
    "columns": "Fields",
    "context": "What the model is told",
    "currency": "Currency",
    "direction": "Arrangement",
    "field": "Field",
    "fields": "Fields",
    "filters": "Filter",
    "from": "Data",
    "good": "A rise is",
    "group": "Series",
    "image": "Picture",
    "is": "is",
    "isNot": "is not",
    "kind": "Chart type",
    "label": "Label",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "max": "Out of",
    "message": "Message",
    "more": "Paging",
    "muted": "Muted",
    "options": "Choices",
    "over": "In the order of",
    "pageSize": "Rows on a page",
    "properties": "Properties",
    "refresh": "Reload afterwards",
    "remaining": "What remains",
    "set": "Sets",
    "sort": "Sort by",
    "stacked": "Stacked",
    "subtitle": "Subheading",
    "text": "Text",
    "title": "Heading",
    "tone": "Colour",
    "tool": "Tool",
    "url": "Link",
    "values": "Starts with",
    "when": "Show only when",
    "where": "Keep only rows where",
    "x": "X axis",
    "y": "Values",
}

# A pointer, perhaps with its component in brackets and a quoted property: `/root/children/0 (chart), "x": `.
_PLACE = re.compile(r'(?:^|(?<=\.\s))(/[^\s:,]*)(?: \(.*?\))?(?:, "([^"]*)")?(?:, which \S+ uses)?: ', re.MULTILINE)
_INNER_POINTER = re.compile(r" at /root[^\s,]*")
_QUOTED = re.compile(r'(?<!field )(?<!argument )(?<!sample )(?<!tool )(?<!state )(?<!holds )"(\w+)"')
_SENTENCE_END = re.compile(r'(?<=[.?])\s+(?=[A-Z"])')
_ADVICE_ON_JSON = re.compile(r'\{"|\{\{\$|": "|\b(pointer|spec|null)\b|"(id|show|stack|state|step|from)"')
_CHOICES = ("Did you mean", "Choose from", "The fields", "The arguments", "The choices", "The tools", "The states")
_PREAMBLE = "That would not be a valid view. "


def pointer_in(message: str) -> str:
    """The place in the spec that a check's message starts with, if any."""
    found = _PLACE.match(message)
    return found[1] if found else ""


def in_controls_words(message: str, own_names: Collection[str]) -> str:
    """Drops pointers and advice on writing JSON, and names each property by its control.

    `own_names` are those of the data's fields and the tools' arguments, which stay even if a property has the name.
    """

    def place(found: re.Match[str]) -> str:
        return f"{LABELS[found[2]]}: " if found[2] in LABELS else ""

    def name(found: re.Match[str]) -> str:
        return f"“{LABELS[found[1]]}”" if found[1] in LABELS and found[1] not in own_names else found[0]

    plain = _INNER_POINTER.sub(" above it", _PLACE.sub(place, message.removeprefix(_PREAMBLE)))
    first, *rest = _SENTENCE_END.split(plain)
    advice = [each for each in rest if each.startswith(_CHOICES) or not _ADVICE_ON_JSON.search(each)]
    sentences = [each if each.startswith(_CHOICES) else _QUOTED.sub(name, each) for each in [first, *advice]]
    return re.sub(r'"([^"]*)"', r"“\1”", " ".join(sentences))
