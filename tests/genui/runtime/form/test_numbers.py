"""A typed number is read in the person's locale, and is never guessed."""

import random

import pytest

from tests.support.modules import evaluator

run = evaluator("format.js", "form/numbers.js")
PARSE = "(locale, text, isWhole) => (setRegion(locale), parseTypedNumber(text, isWhole))"


@pytest.mark.parametrize(
    ("locale", "text", "is_whole", "expected"),
    [
        ("de-DE", "2,5", False, {"number": 2.5}),
        ("de-DE", "2.5", False, {"number": 2.5}),
        ("de-DE", "1,234", False, {"number": 1.234}),
        ("de-DE", "1.234", True, {"number": 1234}),
        ("de-DE", "1.234", False, {"problem": "This can be read in two ways. Enter 1234 or 1,234."}),
        ("en-US", "1,234.5", False, {"number": 1234.5}),
        ("en-US", "1,234", False, {"problem": "This can be read in two ways. Enter 1234 or 1.234."}),
        ("en-US", "1,2,3", False, {"problem": "Enter a number like 1234.5."}),
        ("en-US", " ", False, None),
    ],
)
def test_a_typed_number(locale, text, is_whole, expected):
    assert run(PARSE, locale, text, is_whole) == expected


@pytest.mark.parametrize("locale", ["en-US", "de-DE", "fr-FR", "de-CH", "ar-EG"])
def test_a_number_that_was_filled_in_reads_back_exactly(locale):
    draw = random.Random(1)
    numbers = [round(draw.uniform(-1, 1) * 10 ** draw.randint(-8, 12), draw.randint(0, 12)) for _ in range(500)]
    script = "(locale, all) => (setRegion(locale), all.map(each => parseTypedNumber(asTyped(each)).number))"
    assert run(script, locale, numbers) == numbers


def test_the_form_reads_a_decimal_comma_and_ignores_the_wheel(form):
    form.ask({"amount": {"type": "number"}})
    form["amount"].click()
    form.page.keyboard.type("2,5")
    form.page.mouse.wheel(0, -240)
    assert form.read() == {"amount": 2.5}
