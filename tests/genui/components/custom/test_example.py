"""The gallery's kanban board, and the example in the docs."""

import json
import re

import pytest
from playwright.sync_api import expect

from genui.components.custom.examples import TASK_BOARD
from genui.dialects import ToolLink
from tests.genui.components.custom.harness import show_custom
from tests.support.host.views import button
from tests.support.manual import section_of


@pytest.fixture
def board(host):
    tasks = json.loads(TASK_BOARD.result["content"][0]["text"])
    return show_custom(
        host, TASK_BOARD.spec["root"], tasks, tools={"move_task": ToolLink("move_task", read_only=False)}
    )


def column(board, stage):
    return board.inside.locator("section", has=board.inside.get_by_role("heading", name=stage))


def test_a_dragged_card_moves_once_the_call_is_confirmed(board):
    board.inside.get_by_text("Translate the receipt").drag_to(column(board, "Done"))
    expect(column(board, "Done").get_by_role("listitem")).to_have_count(1)
    button(board.view, "Confirm").click()
    expect(column(board, "Done")).to_contain_text("Translate the receipt")
    assert board.calls() == [("move_task", {"id": "T-32", "stage": "Done"})]
    assert board.view.errors == []


def test_a_card_moves_by_keyboard_after_a_question_under_its_button_and_keeps_the_focus(board):
    move = board.inside.get_by_role("button", name="Move T-34 to Done")
    move.press("Enter")
    confirm = button(board.view, "Confirm")
    expect(confirm).to_be_enabled()
    pressed, question = move.bounding_box(), board.view.frame.get_by_role("alertdialog").bounding_box()
    assert 0 < question["y"] - (pressed["y"] + pressed["height"]) < 20
    assert question["x"] < pressed["x"] < question["x"] + question["width"]
    confirm.press("Enter")
    expect(board.inside.get_by_role("button", name="Move T-34 to In progress")).to_be_focused()


def test_the_example_in_the_docs_works(host):
    manual = section_of("docs/extending.md", "Custom code")
    root, script = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    data = {"orders": [{"id": 7, "customer": "Heron", "status": "Paid"}]}
    tools = {"refund_order": ToolLink("refund_order", read_only=False)}
    shown = show_custom(host, json.loads(root) | {"script": script}, data, tools=tools)
    expect(shown.inside.get_by_role("listitem")).to_contain_text("HeronPaid")
    shown.click("Refund")
    button(shown.view, "Confirm").click()
    expect(shown.inside.get_by_role("button")).to_be_disabled()
    assert shown.calls() == [("refund_order", {"id": 7})]
