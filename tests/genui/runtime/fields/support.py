"""Shows data through the outline, which uses the same description of fields as a page and needs no browser."""

from genui.dialects import ToolView, outline
from genui.spec import validate_spec
from tests.genui.dialects.test_outline import flat
from tests.support.host.views import SEARCH, result_of

NAMES = ["Alder", "Birch", "Cedar", "Dogwood", "Elm"]


def rows(**columns):
    """Rows from columns, each row with a name."""
    cells = zip(*columns.values(), strict=True)
    return [{"name": name, **dict(zip(columns, row, strict=True))} for name, row in zip(NAMES, cells, strict=False)]


def drawn(data, root, *, schema=None, **spec):
    tool = SEARCH | ({"outputSchema": schema} if schema else {})
    return list(flat(outline.outline(ToolView(validate_spec({"root": root, **spec}), tool), {}, result_of(data))))


def plain(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def table(data, root=None, **options):
    """The first table, as a list of texts for each column's label."""
    found = next(block for block in drawn(data, root or {"type": "table"}, **options) if block["kind"] == "table")
    return {label: [plain(row["cells"][n]) for row in found["rows"]] for n, label in enumerate(found["columns"])}


def last_column(data, root=None, **options):
    return list(table(data, root, **options).values())[-1]


def metric(data, aggregate, field, *, source=None, **options):
    """The figures and the remark of a metric, or None if the view refuses to work it out."""
    root = {"type": "metric", "label": "Figure", "field": field, "aggregate": aggregate, "from": source}
    card = next((block for block in drawn(data, root | options) if block["kind"] == "card"), None)
    return card and [plain(child["text"]) for child in card["children"][1:]]
