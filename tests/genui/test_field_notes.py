import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from genui.field_notes import MAX_BYTES, field_notes
from genui.spec import STANDARD_SPEC
from tests.support.host.views import page_for


def record(**properties):
    return {"type": "object", "properties": properties}


def notes_of(schema):
    return field_notes({"name": "tool", "outputSchema": schema})["objects"]


def test_each_object_gives_a_text_for_each_of_its_properties():
    day = record(
        rain={"type": "number", "x-unit": "mm", "description": "Rain in\n  the day"},
        high={"anyOf": [{"$ref": "#/$defs/Celsius"}, {"type": "null"}]},
        gusts={"type": "array", "items": {"unit": "km/h"}},
        day={"format": "date", "title": "Day"},
        note={"type": "string"},
    )
    days = {"type": "array", "items": {"oneOf": [day, record(gap={"type": "boolean"})]}}
    assert notes_of(record(days=days) | {"$defs": {"Celsius": {"unit": "°C"}}}) == [
        {"rain": "unit: mm\nRain in the day", "high": "unit: °C", "gusts": "unit: km/h", "day": "date\nDay", "note": ""}
    ]


def test_a_model_that_refers_to_itself_is_read_once():
    class Folder(BaseModel):
        size: int = Field(description="In bytes")
        children: list["Folder"]

    assert notes_of(Folder.model_json_schema()) == [{"size": "Size\nIn bytes", "children": "Children"}]


def test_a_large_schema_keeps_its_outer_objects_within_the_limit():
    inner = {f"part{n}": record(**{f"field{m}": {"description": "é" * 900} for m in range(9)}) for n in range(200)}
    notes = notes_of(record(rain={"unit": "mm", "description": "x" * 900}, **inner))
    assert len(json.dumps(notes)) <= MAX_BYTES
    assert notes[0]["rain"].startswith("unit: mm\n")


KEYWORDS = st.sampled_from(["properties", "items", "anyOf", "$defs", "$ref", "unit", "description", "a"])
JUNK = st.recursive(
    st.sampled_from([None, True, 3, "", "mm", "#", "#/properties/a", "#/$defs/a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYWORDS, inner, max_size=4),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(JUNK, JUNK)
def test_any_schema_gives_texts(schema, member):
    notes = [*notes_of(schema), *notes_of(record(a=member) | {"$defs": {"a": schema}})]
    assert all(isinstance(text, str) for each in notes for text in each.values())


def test_the_page_has_the_notes():
    html = page_for(STANDARD_SPEC, {"name": "rain", "outputSchema": record(rain={"unit": "mm"})}).html
    config = json.loads(re.search(r'id="config">(.*?)</script>', html)[1])
    assert config["tool"]["fieldNotes"]["objects"] == [{"rain": "unit: mm"}]
