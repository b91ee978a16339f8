import pytest

from genui.author import Prompts
from genui.author.examples import most_alike

EXAMPLES = Prompts().examples


@pytest.mark.parametrize(
    ("instruction", "op"),
    [("Sorted by price, descending", "sort"), ("12 per page", "set_page_size"), ("a kanban", "write_custom_code")],
)
def test_the_closest_example_comes_last(instruction, op):
    assert most_alike(instruction, [], EXAMPLES, 4)[-1].ops == {op}


def test_one_kind_of_answer_does_not_crowd_out_the_others():
    chosen = [example.ops for example in most_alike("first", [], EXAMPLES, 4)]
    assert (len(chosen), chosen.count(frozenset({"sort"}))) == (4, 2)


def test_a_far_example_is_left_out():
    assert len(most_alike("kanban", [], EXAMPLES, 4)) == 1


@pytest.mark.parametrize("instruction", ["", "按日期排序"])
def test_with_no_word_in_common_the_first_are_taken(instruction):
    assert most_alike(instruction, [], EXAMPLES, 3) == list(EXAMPLES[2::-1])


def test_a_field_counts_as_any_field_and_not_by_its_name():
    assert most_alike("hectares", [], EXAMPLES, 3) == most_alike("", [], EXAMPLES, 3)
    assert most_alike("hectares", ["hectares"], EXAMPLES, 3) == most_alike("zebra", ["zebra"], EXAMPLES, 3)
