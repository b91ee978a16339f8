import json
import re
from datetime import date
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field, create_model

from genui.designer import design
from genui.dialects import ToolView
from genui.dialects.outline import outline
from genui.spec import validate_spec
from tests.genui.runtime.readers.support import text_result

DAYS = [{"day": f"2026-09-0{n}", "revenue": n + 0.5, "visitors": n} for n in range(1, 6)]
SHOPS = [{"name": name, "lat": 59.9, "lng": 10.7} for name in "ab"]


class Day(BaseModel):
    day: date
    revenue: float


class Shop(BaseModel):
    name: str
    latitude: float
    longitude: float


class Ticket(BaseModel):
    tags: list[str]
    id: int
    kind: Literal["bug", "idea"]
    opened: date = Field(title="Opened on")


class Folder(BaseModel):
    name: str
    children: list["Folder"]


def tool(name="list_things", arguments=(), **output):
    definition = {"name": name, "inputSchema": {"type": "object", "properties": {key: {} for key in arguments}}}
    return definition | ({"outputSchema": create_model("Output", **output).model_json_schema()} if output else {})


def children(definition, *samples):
    spec = design(definition, [text_result(json.dumps(sample)) for sample in samples])
    return spec and spec["root"]["children"]


def metric(label, field, **rest):
    return {"type": "metric", "label": label, "field": field, **rest}


def test_a_series_in_a_schema_gets_a_total_a_chart_and_a_table():
    assert children(tool(result=list[Day])) == [
        {"type": "grid", "children": [metric("Total revenue", "revenue", aggregate="sum")]},
        {"type": "chart", "kind": "line", "x": "day", "y": ["revenue"]},
        {"type": "table", "columns": [{"field": "day", "format": "date"}, "revenue"], "pageSize": 10},
    ]


def test_places_in_a_schema_get_a_map():
    figure, table = children(tool(shops=list[Shop]))
    assert figure == {
        "type": "map",
        "from": "/shops",
        "latitude": "latitude",
        "longitude": "longitude",
        "label": "name",
    }
    assert (table["from"], table["columns"]) == ("/shops", ["name", "latitude", "longitude"])


def test_columns_take_labels_formats_and_filters_from_the_schema():
    [table] = children(tool(result=list[Ticket]))
    assert table["filters"] == ["kind"]
    assert table["columns"] == [
        "id",
        {"field": "kind", "format": "status"},
        {"field": "opened", "label": "Opened on", "format": "date"},
        "tags",
    ]


def test_each_member_of_a_record_has_one_place():
    assert children(tool(city=str, windSpeed=float, page=int, hours=list[str])) == [
        {"type": "grid", "children": [metric("Wind speed", "windSpeed")]},
        {"type": "record", "fields": ["city", "page"]},
        {"type": "auto", "from": "/hours", "title": "Hours"},
    ]


def test_a_record_with_optional_members_is_shown_whole():
    assert children(tool(cups=int, note=(str | None, None))) == [
        {"type": "grid", "children": [metric("Cups", "cups")]},
        {"type": "auto"},
    ]


def test_samples_alone_give_a_design_that_names_no_columns():
    metrics, chart, table = children(tool(), DAYS, [], DAYS[:1])
    assert [each["label"] for each in metrics["children"]] == ["Total revenue", "Average visitors"]
    assert (chart["x"], chart["y"], table) == ("day", ["revenue"], {"type": "table", "pageSize": 10})


def test_a_history_of_state_changes_gets_no_average():
    changes = [{"state": 8.5 + n, "last_changed": f"2026-09-01T{n * n:02}:00:00Z"} for n in range(5)]
    assert [each["type"] for each in children(tool(), changes)] == ["chart", "table"]


def test_an_envelope_known_only_from_a_sample_is_shown_whole():
    metrics, rest = children(tool(), {"took": 3, "days": DAYS})
    assert ({each["from"] for each in metrics["children"]}, rest) == ({"/days"}, {"type": "auto"})


def test_text_beside_the_data_does_not_change_the_design():
    written_by_hand = tool(days=list[Day])
    del written_by_hand["outputSchema"]["title"]
    days = [{"day": row["day"], "revenue": row["revenue"]} for row in DAYS]
    for samples in ([], [text_result("A good week.", structuredContent={"days": days})]):
        root = design(written_by_hand, samples)["root"]
        assert [child["type"] for child in root["children"]] == ["grid", "chart", "table"]


def test_samples_overrule_a_schema_that_they_do_not_fit():
    assert [child["type"] for child in children(tool(result=list[Day]), SHOPS)] == ["map", "table"]


@pytest.mark.parametrize("name", ["unit_cost", "balance", "running_total", "temperature", "order_number"])
def test_what_does_not_add_up_is_not_summed(name):
    assert children(tool(), [{"id": n, name: n + 100} for n in range(5)]) == [{"type": "table"}]


@pytest.mark.parametrize(
    ("rows", "figures"),
    [
        ([("a", 1.5, "EUR"), ("b", 2.5, "GBP"), ("c", 4.25, "EUR"), ("d", 1, "GBP")], ["€5.75", "£3.50"]),
        ([("a", 1.5, "EUR"), ("b", 2.5, "EUR"), ("c", 4.25, "EUR"), ("Total", 8.25, "EUR")], ["€8.25"]),
    ],
    ids=["currencies", "a row of totals"],
)
def test_a_designed_total_is_right(rows, figures):
    data = [dict(zip(("name", "amount", "currency"), row, strict=True)) for row in rows]
    result = text_result(json.dumps(data))
    drawn = str(outline(ToolView(design(tool(), [result]), tool()), {}, result))
    assert re.findall(r"[€£][\d.]+", drawn.partition("'table'")[0]) == figures


def test_an_identifier_in_a_series_is_neither_averaged_nor_charted():
    metrics, chart, _ = children(tool(), [{"iid": 480 + n} | day for n, day in enumerate(DAYS)])
    assert ([each["field"] for each in metrics["children"]], chart["y"]) == (["revenue", "visitors"], ["revenue"])


def test_a_number_that_the_schema_calls_an_identifier_is_no_metric():
    definition = tool(cups=int, till=(int, Field(description="The identifier of the till")))
    assert children(definition)[0] == {"type": "grid", "children": [metric("Cups", "cups")]}


NOTHING_TO_GO_ON = {
    "no schema or samples": (tool(),),
    "a wrapped string": (tool(result=str),),
    "a string under another name": (tool(content=str),),
    "a free-form record": (tool(result=dict),),
    "a tree": (tool(result=list[Folder]),),
    "columns beside rows": (tool(columns=list[str], rows=list[list[str]], count=int),),
    "samples of different shapes": (tool(), DAYS, SHOPS),
    "rows once and words once": (tool(), DAYS, "Done, with thanks"),
    "one record": (tool(), {"name": "Ada", "cups": 3}),
    "only an error": (tool(), {"error": "down"}),
    "a tool that takes SQL": (tool("run", ["sql"]), DAYS),
    "a query tool": (tool("read_query", ["query"]), DAYS),
    "a tool that reads any file": (tool("load", ["filePath"], content=str), DAYS),
    "a name too long for a spec": (tool(), [{"day": row["day"], "x" * 300: 1} for row in DAYS]),
}


@pytest.mark.parametrize("case", NOTHING_TO_GO_ON.values(), ids=list(NOTHING_TO_GO_ON))
def test_with_nothing_to_go_on_there_is_no_design(case):
    assert children(*case) is None


@pytest.mark.parametrize(
    ("names", "title"),
    [
        ({"name": "list_apiKeys"}, "API keys"),
        ({"name": "convert-time"}, "Convert time"),
        ({"annotations": {"title": "Daily sales"}}, "Daily sales"),
        ({"title": "Sales", "annotations": {"title": "Other"}}, "Sales"),
    ],
)
def test_title(names, title):
    assert design(tool(result=list[Day]) | names, [])["title"] == title


JUNK = st.sampled_from([None, True, 3, "", "#", "#/properties/a", [], {}, ["string", "null"], [[]], "date"])
KEYS = st.sampled_from(["a", "", "a/b", "result", "lat", "lng", "total", "{{x}}"])
SCHEMAS = st.recursive(
    st.fixed_dictionaries(
        {"type": st.sampled_from(["string", "number", "integer", "boolean"]) | JUNK},
        optional=dict.fromkeys(["$ref", "anyOf", "format", "title", "enum", "properties", "items"], JUNK),
    ),
    lambda inner: (
        inner.map(lambda items: {"type": "array", "items": items})
        | st.dictionaries(KEYS, inner).map(lambda keys: {"type": "object", "properties": keys, "required": list(keys)})
    ),
)
VALUES = st.recursive(JUNK, lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(SCHEMAS, st.lists(VALUES, max_size=2))
def test_any_input_gives_a_valid_spec_or_none(schema, samples):
    spec = design({"name": "x", "outputSchema": schema}, [{"structuredContent": sample} for sample in samples])
    assert spec is None or validate_spec(spec) == spec
