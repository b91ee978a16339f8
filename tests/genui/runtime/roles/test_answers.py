"""What a server says around its answer: that a write went well, what follows, and what the model should do next."""

import json

import pytest

from genui.dialects import ToolView, outline
from genui.spec import validate_spec
from tests.genui.dialects.test_outline import flat
from tests.genui.runtime.roles.support import NAMES, TITLES, blocks, cards, each, moment, texts_of, things, uuid
from tests.support.host.views import result_of

ISSUES = "".join(f"## WEB-{n} {title}\n\n- Status: open\n- Author: Ada\n\n" for n, title in enumerate(TITLES, 1))
CONFIRMED = "Success (success)"


def shown(data, **options):
    return texts_of(blocks(data, **options))[1:]


def table_in(data, **options):
    table = next(block for block in blocks(data, **options) if block["kind"] == "table")
    return [table["columns"], *([cell.replace("\xa0", " ") for cell in row["cells"]] for row in table["rows"])]


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        ("✅ Page 12 deleted successfully", ["Page 12 deleted successfully"]),
        (f'Updated task "Call" (ID: {uuid(0)})', ['Updated task "Call"']),
        ({"id": "00Q1", "success": True, "errors": []}, ["Done", "ID: 00Q1"]),
        ({"message": "Successfully sent", "to": "Ada"}, ["Successfully sent", "To: Ada"]),
        ("Task created:\nTitle: Call Ada\nDescription: Today", ["Task created", "Call Ada", "Today"]),
        (
            {"message": "Issue moved successfully", "issue": things(status="open")[0]},
            ["Issue moved successfully", "Printer jams", "Open (info)"],
        ),
    ],
)
def test_a_write_that_went_well_is_confirmed(answer, texts):
    assert shown(answer) == [CONFIRMED, *texts]


@pytest.mark.parametrize(
    "answer",
    [
        "The page was not deleted successfully",
        "Created successfully, but 2 rows failed",
        "0 rows updated successfully",
        "Successfully retrieved the page",
        "Closed issues this week",
        "Last updated:\nyesterday",
        {"status": "success", "id": 12},
        {"success": True, "id": 12, "errors": ["Too long"]},
        {"status": "failed", "message": "Queued successfully"},
    ],
)
def test_nothing_else_is_confirmed(answer):
    assert CONFIRMED not in shown(answer)


def test_a_new_comment_is_a_message():
    assert cards({"id": uuid(0), "body": "Thanks!", "author": "Ada", "created_at": moment(0)})[0][0] == "Ada"


def test_advice_to_the_model_and_announcements_are_folded_away():
    text = (
        "Share this link with the user.\n\n**Suggested presentation:** Cards.\n\n"
        f"Found **4** issues:\n\n{ISSUES}## Next steps\n\n- Use get_issue for more\n"
    )

    assert shown(text) == shown(ISSUES)


@pytest.mark.parametrize("remark", ["Found 40 issues:", "Some projects could not be searched."])
def test_a_remark_that_says_more_than_the_list_stays(remark):
    assert shown(f"{remark}\n\n{ISSUES}")[0] == remark
    assert remark in " ".join(shown({"success": True, "message": remark, "issues": things(status="open")}))


def test_a_document_keeps_its_words_about_users():
    assert "Show the user an error." in "".join(shown("# Design\n\nShow the user an error.\n\n## Next steps\n\nShip."))


def test_an_envelope_does_not_repeat_what_its_rows_show():
    rows = each(lambda n: {"name": NAMES[n], "city": TITLES[n]})

    assert shown({"totalSize": 4, "done": True, "records": rows}, arguments=["sql"]) == []
    assert shown({"totalSize": 9, "done": False, "records": rows}, arguments=["sql"]) == [
        "Total size: 9",
        "Done: false",
    ]
    assert shown({"success": True, "message": "Found 4 issues", "issues": things()}) == TITLES


def test_a_legend_above_blocks_does_not_shift_their_values():
    legend = "Each result has:\n- Summary: a few words\n- Score: from 1 to 10\n\n-----\n"
    text = legend + "\n-----\n".join(f"- Title: {TITLES[n]}\n- Summary: By {NAMES[n]}\n- Score: {n}" for n in range(4))

    assert any({"Printer jams", "By Ada Quill"} <= set(card) for card in cards(text))


def test_a_heading_that_only_names_a_place_gives_way_to_the_description():
    text = "# Issue WEB-1 in **acme**\n\n**Description**: Printer jams\n**Status**: open\n**Author**: Ada\n"

    assert shown(text)[0] == "WEB-1 Printer jams"


def test_a_run_of_tests_leads_with_its_tally():
    texts = " ".join(shown({"failCount": 2, "passCount": 412, "suites": things()}))

    assert texts.index("Failed") < texts.index("412") < texts.index("Printer jams")


def test_events_in_words_make_an_agenda():
    day = "Mon, Jan 4, 2027"
    text = "\n\n".join(f"Event: {title}\nStart: {day}, 9:00 AM PST\nEnd: {day}, 9:30 AM PST" for title in TITLES)

    assert cards(text, name="list_events")[0][:2] == ["Printer jams", "Start: Jan 4, 2027, 09:00 -08:00"]


def test_figures_within_periods_are_readings():
    def group(name, amount):
        return {"Keys": [name], "Metrics": {"Cost": {"Amount": amount, "Unit": "USD"}}}

    periods = each(
        lambda n: {"Period": {"Start": f"2020-0{n + 1}-01"}, "Groups": [group("Disk", "1.5"), group("Mail", "2.25")]}
    )

    assert table_in({"Results": periods})[1:3] == [["Jan 1, 2020", "Disk", "$1.50"], ["Jan 1, 2020", "Mail", "$2.25"]]


def test_a_series_keeps_its_unit():
    points = [[1584694800000 + n * 60_000, n + 0.5] for n in range(4)]
    series = each(lambda n: {"scope": NAMES[n], "unit": [{"short_name": "%"}, None], "pointlist": points})

    assert table_in({"series": series})[1][-1] == "0.5%"


def test_a_report_may_name_its_headers_in_snake_case():
    rows = each(lambda n: {"dimension_values": [{"value": NAMES[n]}], "metric_values": [{"value": f"{n}"}]})
    report = {"dimension_headers": [{"name": "seller"}], "metric_headers": [{"name": "sales"}], "rows": rows}

    assert table_in(report)[:2] == [["Seller", "Sales"], ["Ada Quill", "0"]]


def test_a_log_finds_its_levels_in_its_lines():
    lines = each(lambda n: {"timestamp": f'"158469480{n}000000000"', "line": f"level=error msg={n}"})

    assert table_in(lines)[1][1] == "error"


def test_a_log_may_mark_its_keys():
    lines = each(lambda n: {"@timestamp": moment(n), "@message": TITLES[n], "@ptr": uuid(n)})

    assert table_in(lines)[1][-1] == "Printer jams"


def test_a_page_is_read_out_of_the_tags_around_it():
    text = "Here it is:\n<page>\n<properties>{}</properties>\n<content>\nTray two.\n</content>\n</page>"

    assert shown(things(text=text)[0]) == ["Printer jams", "Tray two."]


def test_a_chat_may_label_its_senders():
    text = "".join(f"[2020-03-01 10:0{n}:00] Chat: Team From: {NAMES[n % 2]}: Can you look?\n" for n in range(4))

    assert cards(text)[0][0] == "Ada Quill"


def test_a_commit_does_not_repeat_its_title():
    assert shown(things(message="Printer jams\n\nTray two.")[0]) == ["Printer jams", "Tray two."]


@pytest.mark.parametrize(
    "frame", ["Issues: {}", "Found 4 issue(s){}", "Result (4 shown of 4 found):\n\n<json>\n{}\n</json>"]
)
def test_a_lead_in_is_folded_away(frame):
    assert shown(frame.format(json.dumps({"issues": things()}))) == TITLES


def test_a_write_that_partly_failed_is_a_warning():
    texts = shown("INSERT operation completed.\nProcessed:\n- Failed: 1\n\nErrors:\nRecord 2:\n  - Missing: Company")

    assert texts[0] == "Warning (warning)"
    assert "Missing: Company" in texts
    assert "Errors: –" not in texts


def test_of_prose_that_restates_the_structured_content_only_its_warnings_stay():
    result = result_of("\n".join(["Warning: stale", *(f"* {title} id=1" for title in TITLES)]))
    view = ToolView(validate_spec({"root": {"type": "auto"}}), {"name": "search", "inputSchema": {}})

    found = outline.outline(view, {}, result | {"structuredContent": {"tasks": things()}})

    assert texts_of(flat(found))[1:] == ["Warning: stale", *TITLES]


def test_streams_of_lines_are_a_log():
    streams = [
        {"stream": {"app": app}, "values": [[f"158469480{n + start}000000000", "level=warn"] for n in (0, 2)]}
        for start, app in enumerate(["web", "db"])
    ]

    assert table_in({"status": "success", "data": {"result": streams}})[1][1:] == ["warn", "[db] level=warn"]


def test_a_log_may_have_its_source_first_and_pictographs_for_levels():
    text = "[build] [12/31/2026, 3:06:10 PM] 📝 Start\n[run] [12/31/2026, 3:07:00 PM] ❌ Timeout"

    assert set(table_in(text)[2]) == {"Dec 31, 2026, 15:07", "ERROR", "[run] Timeout"}


def test_a_name_loses_its_pictograph_and_its_id():
    text = "\n\n".join(f"📁 {name} (ID: {uuid(n)})\nStatus: open\nCreated: {moment(n)}" for n, name in enumerate(NAMES))

    assert cards(text)[0][0] == "Ada Quill"


def test_a_tick_stays_where_it_is_the_only_state():
    text = "\n\n".join(f"✅ **{title}**\n   Due: 2999-01-01\n   Assignee: Ada" for title in TITLES)

    assert cards(text)[0][0] == "✅ Printer jams"


def test_an_envelope_keeps_its_advice_to_itself():
    answer = {"message": "Issues retrieved successfully", "instructions": "Make a table.", "issues": things()}

    assert shown(answer) == TITLES


def test_results_in_tags_are_things():
    text = "\n".join(f"<result>\n<url>https://x.example</url>\n<title>{each}</title>\n</result>" for each in TITLES)

    assert cards(text)[0] == ["Printer jams", "https://x.example"]


def test_a_table_in_toon_has_its_header():
    assert table_in("stock[2]{name,count}:\n  Tea,4\n  Cups,12") == [["Name", "Count"], ["Tea", "4"], ["Cups", "12"]]


def test_a_time_of_day_is_no_title():
    text = "\n\n".join(f"{n + 1}. 12/31/2020, 09:0{n}:00 AM - From: Ada\nSubject: {TITLES[n]}" for n in range(4))

    assert cards(text)[0][0] == "Printer jams"
