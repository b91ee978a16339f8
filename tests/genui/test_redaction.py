import json

import pytest

from genui.reading import read_result
from genui.redaction import EMAIL_MASK, MASK, Redactor, redact_result, secrets_in


def text_result(text):
    return {"content": [{"type": "text", "text": text}]}


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("use sk-" + "a1" * 12 + " here", f"use {MASK} here"),
        ("ghp_" + "A" * 36, MASK),
        ("AKIA" + "A" * 16, MASK),
        ("eyJ" + "a" * 10 + "." + "b" * 10 + ".sig", MASK),
        ("Authorization: Bearer abc123def456ghi789", f"Authorization: Bearer {MASK}"),
        ("postgres://app:pa55@db.example/shop", f"postgres://app:{MASK}@db.example/shop"),
        ("https://example.com/?api_key=abc&page=2", f"https://example.com/?api_key={MASK}&page=2"),
        ('{"password": "a \\" b", "user": "ann"}', f'{{"password": "{MASK}", "user": "ann"}}'),
        ("{'client_secret': 'abc'}", f"{{'client_secret': '{MASK}'}}"),
        ("a -----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY----- b", f"a {MASK} b"),
    ],
)
def test_what_looks_like_a_secret_is_masked(text, redacted):
    assert Redactor().text(text) == redacted


@pytest.mark.parametrize(
    "value",
    [
        "Basic internationalization of a task-management-application-server",
        "https://example.com:8080/a@b",
        "ann@example.org",
        {"token": "ETH", "input_tokens": 12, "secretary": "Ann", "has_password": True, "password": ""},
        {"properties": {"password": {"type": "string"}}},
    ],
)
def test_ordinary_data_is_kept(value):
    assert Redactor().json(value) == value


def test_a_value_is_masked_by_its_key():
    value = {"rows": [{"name": "a", "apiKey": "x", "DB_PASSWORD": "y", "token": "z" * 16}]}
    assert Redactor().json(value) == {"rows": [{"name": "a", "apiKey": MASK, "DB_PASSWORD": MASK, "token": MASK}]}


def test_a_known_secret_is_masked_in_each_encoding_and_in_keys():
    secret = 'pä ss"/word'
    value = {secret: [secret, json.dumps(secret), "?q=p%C3%A4%20ss%22%2Fword", secret + "-longer", "1"]}
    assert Redactor([secret, secret + "-longer", "1"]).json(value) == {
        MASK: [MASK, f'"{MASK}"', f"?q={MASK}", MASK, "1"]
    }


def test_addresses_are_masked_on_request_and_json_text_stays_valid():
    text = json.dumps({"to": "ann.lee+x@mail.example.org", "body": "Hi\nbob@example.net"})
    assert json.loads(Redactor(emails=True).text(text)) == {"to": EMAIL_MASK, "body": f"Hi\n{EMAIL_MASK}"}


def test_a_secret_column_is_found_in_text_and_the_result_still_reads():
    result = redact_result(text_result("user,password,age\nann,hunter-22,31\nbob,letmein-9,45"))
    assert read_result(result).data == [
        {"user": "ann", "password": MASK, "age": 31},
        {"user": "bob", "password": MASK, "age": 45},
    ]


@pytest.mark.parametrize(
    "data",
    [
        {"user": "orders", "password": 84629173},
        {"user": "orders", "api_key": ["84629173"]},
        {"credentials": {"user": "orders", "pass": "84629173"}},
    ],
)
def test_a_secret_is_found_as_a_number_or_one_level_down(data):
    redacted = json.dumps(Redactor(secrets_in(data)).json(data))
    assert ("84629173" in redacted, "orders" in redacted) == (False, True)


def test_an_excerpt_loses_even_a_piece_of_a_secret():
    key = "q8Zr4Tn1Vb7Xc2Lm9Kd3Wp6Yh5Gs0JfA"
    assert Redactor([key]).excerpt(f'It shows "{key[:24]}…" here.') == f'It shows "{MASK}…" here.'
