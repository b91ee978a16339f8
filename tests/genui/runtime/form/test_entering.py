"""What a user enters is sent as they meant it."""

import pytest
from playwright.sync_api import expect

TEXT = {"type": "string"}
INTEGER = {"type": "integer"}
NULL = {"type": "null"}


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def test_a_referenced_model_gets_controls_of_its_own(form):
    form.ask({"box": {"$ref": "#/$defs/Box"}}, **{"$defs": {"Box": record(depth=INTEGER)}})
    expect(form["box.depth"]).to_have_role("textbox")
    form["box.depth"].fill("3")
    assert form.read() == {"box": {"depth": 3}}


@pytest.mark.parametrize("required", [[], ["next"]])
def test_a_model_that_refers_to_itself_opens_one_level_at_a_time(form, required):
    node = record(required, name=TEXT, next={"anyOf": [{"$ref": "#/definitions/Node"}, NULL], "default": None})
    form.ask({"head": {"$ref": "#/definitions/Node"}}, definitions={"Node": node})
    form.press("Fill in")
    form["head.next.name"].fill("second")
    assert form.read()["head"]["next"]["name"] == "second"
    assert len(form.names()) < 10


def test_fields_that_were_cleared_are_left_out(form):
    form.ask({"note": TEXT, "limit": {"anyOf": [INTEGER, NULL]}, "period": record(["start"], start=TEXT, end=TEXT)})
    assert form.read() == {}
    for name in ["note", "limit", "period.start", "period.end"]:
        form[name].fill("5")
        form[name].clear()
    assert form.read() == {}


def test_zero_and_no_are_values(form):
    form.ask({"offset": INTEGER | {"default": 10}, "cache": {"type": "boolean", "default": True}})
    expect(form["offset"]).to_have_attribute("placeholder", "Default: 10")
    form["offset"].fill("0")
    form["cache"].select_option(label="No")
    assert form.read() == {"offset": 0, "cache": False}


def test_a_required_field_left_blank_means_its_constant_its_default_or_null(form):
    properties = {"v": {"const": 2}, "size": INTEGER | {"default": 5}, "owner": {"type": ["string", "null"]}}
    form.ask(properties, required=list(properties))
    assert form.read() == {"v": 2, "size": 5, "owner": None}


def test_null_can_be_chosen_where_it_differs_from_leaving_out(form):
    form.ask({"milestone": {"type": "integer", "nullable": True}})
    form.pick("Milestone", "Null")
    assert form.read() == {"milestone": None}


@pytest.mark.parametrize("digits", ["9007199254740993", "-1152921504606846976", "1" * 30])
def test_an_integer_that_would_change_is_refused(form, digits):
    form.ask({"id": INTEGER, "filter": {}})
    form["id"].fill(digits)
    form.pick("Filter", "JSON")
    form["filter"].fill(f'{{"ids": [{digits}]}}')
    assert form.errors() == dict.fromkeys(["id", "filter"], "This number has too many digits to be sent exactly.")


def test_a_long_id_can_go_as_text_where_the_schema_allows(form):
    form.ask({"id": {"type": ["integer", "string"]}})
    form.pick("ID", "Text")
    form["id"].fill("9007199254740993")
    assert form.read() == {"id": "9007199254740993"}


def test_a_long_integer_from_the_host_is_sent_only_once_typed_again(form):
    form.ask({"range": record(since=INTEGER)}, {"range": {"since": 1700000000000000001}})
    assert "rounded" in form.errors()["range.since"]
    form["range.since"].clear()
    form["range.since"].fill("1700000000000000000")
    assert form.read() == {"range": {"since": 1700000000000000000}}


@pytest.mark.parametrize(
    ("schema", "wrong", "message", "right"),
    [
        (INTEGER, "1.5", "Enter a whole number.", 2),
        (INTEGER | {"minimum": 1}, "0", "Enter 1 or more.", 1),
        ({"type": "number", "exclusiveMaximum": 1}, "1", "Enter less than 1.", 0.5),
        ({"type": "number", "minimum": 0, "exclusiveMinimum": True}, "0", "Enter more than 0.", 0.1),
        ({"type": "number", "multipleOf": 0.01}, "0.075", "Enter a multiple of 0.01.", 0.07),
        ({"allOf": [INTEGER | {"maximum": 5}, {"maximum": 9}]}, "6", "Enter 5 or less.", 5),
        (TEXT | {"maxLength": 1}, "ab", "Enter at most 1 character.", "🎁"),
        (TEXT | {"pattern": r"^\p{Lu}+$"}, "é", r"Match the pattern ^\p{Lu}+$", "É"),
        (TEXT | {"format": "uri"}, "example.com", "Enter a value like https://example.com.", "file:///a"),
        ({"anyOf": [{"enum": ["all"]}, TEXT | {"pattern": "^x"}]}, "y", "Match the pattern ^x", "all"),
    ],
)
def test_an_error_stands_beside_its_field_until_it_is_edited(form, schema, wrong, message, right):
    form.ask({"other": TEXT, "value": schema})
    form["value"].fill(wrong)
    assert form.errors() == {"value": message}
    expect(form["value"]).to_be_focused()
    expect(form["value"]).to_have_attribute("aria-invalid", "true")
    form["value"].fill(str(right))
    expect(form.page.get_by_text(message)).to_have_count(0)
    assert form.read() == {"value": right}


@pytest.mark.parametrize("pattern", [r"\A\d+\Z", "(?i)abc", "[[:digit:]]+", "("])
def test_a_pattern_in_another_dialect_blocks_nothing(form, pattern):
    form.ask({"code": TEXT | {"pattern": pattern}})
    form["code"].fill("12")
    assert form.read() == {"code": "12"}


def test_half_a_number_or_date_is_not_taken_for_a_blank(form):
    form.ask({"size": INTEGER, "day": TEXT | {"format": "date"}})
    form["size"].press_sequentially("1e")
    form["day"].press_sequentially("03")
    assert form.errors() == {"size": "Enter a number.", "day": "Enter a whole date."}


def test_an_optional_object_needs_its_required_parts_once_begun(form):
    form.ask({"name": TEXT, "period": record(["start", "end"], start=TEXT, end=TEXT)}, required=["name"])
    form["period.end"].fill("May")
    assert form.errors() == {"name": "This is required.", "period.start": "This is required."}


def test_choices_keep_their_types(form):
    levels = {"oneOf": [{"const": 1, "title": "Low"}, {"const": 2, "title": "High"}]}
    form.ask({"level": levels, "mixed": {"enum": [1, "1", ""]}, "days": {"items": {"enum": ["mon", "tue", "wed"]}}})
    form["level"].select_option(label="High")
    form["mixed"].select_option(label='"1"')
    form.page.get_by_label("wed").check()
    form.page.get_by_label("mon").check()
    assert form.read() == {"level": 2, "mixed": "1", "days": ["wed", "mon"]}


def test_rows_are_renumbered_when_one_is_removed(form):
    lines = {"type": "array", "items": record(["sku"], sku=TEXT, count=INTEGER), "maxItems": 2}
    form.ask({"lines": lines}, {"lines": [{"sku": "a"}, {"sku": "b", "count": 2}]})
    form.press("Add item")
    assert form.errors() == {"lines[2].sku": "This is required."}
    form.page.keyboard.type("c")
    assert form.errors() == {"lines": "Enter at most 2 items."}
    form.press("Remove")
    expect(form["lines[1].sku"]).to_have_value("c")
    assert form.read() == {"lines": [{"sku": "b", "count": 2}, {"sku": "c"}]}


@pytest.mark.parametrize("keyword", ["prefixItems", "items"])
def test_a_tuple_keeps_its_positions(form, keyword):
    form.ask({"pair": {"type": "array", keyword: [TEXT, INTEGER]}})
    form["pair[1]"].fill("2")
    assert form.errors() == {"pair[0]": "This is required."}
    form["pair[0]"].fill("a")
    assert form.read() == {"pair": ["a", 2]}


def test_a_map_takes_any_key_once(form):
    form.ask({"limits": {"type": "object", "additionalProperties": INTEGER}}, {"limits": {"cpu": 1}})
    form.press("Add field")
    form.page.keyboard.type("cpu")
    form["limits.cpu"].last.fill("2")
    assert form.errors() == {"limits.cpu": "This name is taken."}
    form.page.get_by_label("Field name").last.fill("__proto__")
    assert form.read() == {"limits": {"cpu": 1, "__proto__": 2}}


def test_a_union_of_objects_shows_the_chosen_one(form):
    card = record(["kind", "number"], kind={"const": "card"}, number=TEXT)
    cash = record(["kind"], kind={"const": "cash"})
    form.ask({"payment": {"oneOf": [cash, card]}}, {"payment": {"kind": "card", "number": "42"}})
    expect(form["payment.number"]).to_have_value("42")
    form.pick("Payment", "Cash")
    assert form.read() == {"payment": {"kind": "cash"}}
    form.pick("Payment", "Not set")
    assert form.read() == {}
    form.pick("Payment", "Card")
    assert form.read() == {"payment": {"kind": "card", "number": "42"}}


def test_a_composed_root_has_a_control_for_every_argument(form):
    form.show(
        {
            "allOf": [record(["team"], team=TEXT)],
            "oneOf": [record(["id"], id=INTEGER), record(["email"], email=TEXT)],
            "if": {"required": ["id"]},
            "then": record(force={"type": "boolean"}),
        }
    )
    assert sorted(form.names()) == ["email", "force", "id", "team"]
    assert form.errors() == {"team": "This is required."}


def test_a_root_of_the_wrong_type_still_has_its_arguments(form):
    form.show({"type": "string", "properties": {"path": TEXT}})
    assert form.names() == ["path"]


def test_line_breaks_survive_typing_and_pasting(form):
    form.ask({"typed": TEXT, "pasted": TEXT, "windows": TEXT}, {"windows": "a\r\nb"})
    form["typed"].fill("one")
    form["typed"].press("Shift+Enter")
    form.page.keyboard.type("two")
    form.page.keyboard.press("Control+A")
    form.page.keyboard.press("Control+C")
    form["pasted"].press("Control+V")
    form["windows"].fill("a\nb\nc")
    assert form.read() == {"typed": "one\ntwo", "pasted": "one\ntwo", "windows": "a\r\nb\r\nc"}


def test_json_can_say_what_the_fields_cannot(form):
    form.ask({"content": TEXT, "path": TEXT}, required=["content"])
    form["path"].fill("a.txt")
    form.press("Edit as JSON")
    editor = form.page.get_by_label("Arguments as JSON")
    assert form.read() == {"path": "a.txt"}
    for wrong in ["{", "[]"]:
        editor.fill(wrong)
        assert "JSON" in form.errors()[""]
    editor.fill('{"content": "", "extra": null}')
    form.press("Edit as fields")
    assert form.read() == {"content": "", "extra": None}


def test_unused_options_fold_away_and_open_for_an_error(form):
    form.ask({f"option{n}": INTEGER for n in range(40)} | {"name": TEXT}, {"option30": 1}, required=["name"])
    assert len(form.names()) == 41
    expect(form.page.locator("input:visible")).to_have_count(3)
    fold = form.page.get_by_text("38 more options")
    fold.click()
    form["name"].fill("x")
    form["option39"].fill("0.5")
    fold.click()
    assert form.errors() == {"option39": "Enter a whole number."}
    expect(form["option39"]).to_be_focused()


def test_combinators_that_multiply_without_end_fall_back_to_json(form):
    levels = {f"l{n}": {"allOf": [{"anyOf": [{"$ref": f"#/$defs/l{n + 1}"}] * 3}] * 3} for n in range(30)}
    form.ask({"value": {"$ref": "#/$defs/l0"}}, **{"$defs": levels})
    form.pick("Value", "JSON")
    form["value"].fill("[1]")
    assert form.read() == {"value": [1]}


def test_a_form_is_empty_only_with_nothing_to_enter_or_show(form):
    form.ask({})
    assert form.page.evaluate("form.isEmpty")
    form.ask({}, {"surprise": 1})
    assert not form.page.evaluate("form.isEmpty")
