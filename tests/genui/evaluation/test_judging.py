import pytest

from genui.checks import Sample
from genui.evaluation import Case
from genui.evaluation.cases import Request, Start
from genui.evaluation.judging import judge
from genui.spec import validate_spec

ROWS = "day,shop,unit_price,cups\n2026-09-01,North,2.5,3\n2026-09-02,South,3.5,5\n2026-09-03,East,2.5,4"
ENVELOPE = '{"count": 2, "shops": [{"shop": "North", "city": "Ely"}, {"shop": "South", "city": "Rye"}]}'
AUTO, TABLE = {"type": "auto"}, {"type": "table"}
CHART = {"type": "chart", "kind": "bar", "x": "shop", "y": ["cups"]}
SUM = {"type": "metric", "label": "Cups", "field": "cups", "aggregate": "sum"}
COUNT = {"type": "metric", "label": "Days", "aggregate": "count"}
ASK = {"label": "Ask", "message": "Why {{shop}}?"}


def stack(*children, **properties):
    return {"type": "stack", "children": list(children), **properties}


def columns(*names):
    return TABLE | {"columns": list(names)}


def verdict(before, after, text=ROWS, fields=None, **request):
    sample = Sample("Sample", {}, {"content": [{"type": "text", "text": text}]})
    request = Request(name="case", kind="any", start="start", say="Do it", **{"has": [{"type": "view"}]} | request)
    start = Start.model_construct(spec=validate_spec({"root": before}))
    case = Case(request, start, {"name": "sales"}, {}, sample, sample)
    return judge(case, validate_spec({"root": after, "fields": fields}))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (AUTO, TABLE),
        (AUTO, stack({"type": "chart"}, TABLE | {"pageSize": 10})),
        (TABLE, stack(stack(TABLE))),
        (TABLE, columns("day", "/shop", {"field": "unit_price", "label": "Unit price", "format": "money"}, "cups")),
        (TABLE | {"sort": {"field": "cups"}}, TABLE | {"sort": {"field": "cups", "order": "asc"}}),
        (CHART, {"type": "chart", "x": "shop", "y": ["cups"], "aggregate": "sum"}),
        (stack(SUM, COUNT, direction="row"), {"type": "grid", "children": [SUM, COUNT]}),
    ],
)
def test_another_way_to_write_the_same_view_is_no_change(before, after):
    assert verdict(before, after).other_changes == []


def test_auto_on_an_envelope_is_its_table():
    table = TABLE | {"from": "/shops"}
    assert verdict(AUTO, table | {"title": "Shops"}, ENVELOPE).other_changes == []
    assert verdict(AUTO, table | {"columns": ["shop"]}, ENVELOPE).other_changes == ["table.shows.city"]


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        (AUTO, CHART, ["-table", "+chart"]),
        (AUTO, stack(AUTO, TABLE), ["+table"]),
        (TABLE, columns("day", "shop", "cups"), ["table.shows.unit_price"]),
        (columns("day", "shop"), columns("shop", "day"), ["table.columns"]),
        (columns("cups"), columns({"field": "cups", "label": "Sold"}), ["table.label.cups"]),
        (columns("cups"), columns({"field": "cups", "format": "percent"}), ["table.format.cups"]),
        (TABLE | {"filters": ["shop"]}, TABLE, ["table.filters"]),
        (TABLE | {"actions": [ASK]}, TABLE, ["-action"]),
        (stack(SUM, COUNT), stack(COUNT), ["-metric"]),
        (stack(CHART, TABLE), stack(TABLE, CHART), ["order"]),
        (CHART, CHART | {"stacked": False}, ["chart.stacked"]),
        (TABLE, {"type": "tabs", "tabs": [{"label": "All", "children": [TABLE]}]}, ["table.tab"]),
    ],
)
def test_a_change_is_named(before, after, changes):
    assert verdict(before, after).other_changes == changes
    assert verdict(before, after, may_change=changes).other_changes == []


def test_an_allowance_covers_one_part():
    assert verdict(TABLE, stack(SUM, COUNT, TABLE), may_change=["+metric"]).other_changes == ["+metric"]
    assert verdict(TABLE, columns("day"), may_change=["table.shows.*"]).other_changes == []


@pytest.mark.parametrize(
    ("outcome", "right", "wrong"),
    [
        ({"has": [{"type": "chart", "kind": "bar|donut", "y": "cups"}]}, CHART, CHART | {"y": ["cups", "unit_price"]}),
        ({"has": [{"type": "chart"}]}, CHART, AUTO),
        ({"has": [{"type": "table", "shows": {"day": False}}]}, columns("shop"), TABLE),
        ({"has": [{"on": "table", "message": ".*{{shop}}.*"}]}, TABLE | {"actions": [ASK]}, {"type": "button"} | ASK),
        ({"has_any": [{"type": "metric"}, {"type": "chart"}]}, CHART, TABLE),
        ({"lacks": [{"type": "table"}]}, CHART, AUTO),
        ({"in_order": [{"type": "metric"}, {"type": "table"}]}, stack(SUM, TABLE), stack(TABLE, SUM)),
        ({"in_order": [{"type": "metric"}, {"type": "table"}]}, stack(SUM, AUTO), TABLE),
    ],
)
def test_an_outcome_tells_right_from_wrong(outcome, right, wrong):
    assert verdict(TABLE, right, **outcome).unmet == []
    assert len(verdict(TABLE, wrong, **outcome).unmet) == 1


def test_a_setting_for_the_whole_view_is_one_change():
    view, fields = stack(SUM, TABLE), {"cups": {"format": "percent", "scale": "points"}}
    wanted = [{"type": "table", "format": {"cups": "percent"}}, {"type": "metric", "format": "percent"}]
    allowed = verdict(view, view, fields=fields, has=wanted, may_change=["table.format.cups"])
    assert (allowed.unmet, allowed.other_changes) == ([], [])
    unasked = ["metric.format", "metric.scale", "table.format.cups", "table.scale.cups"]
    assert sorted(verdict(view, view, fields=fields).other_changes) == unasked


def test_a_column_s_own_setting_comes_before_that_of_the_view():
    view = columns({"field": "cups", "label": "Sold"})
    assert verdict(view, view, fields={"cups": {"label": "Poured"}}, has=[{"label": {"cups": "Poured"}}]).unmet
