import json
import logging

import pytest
from mcp_types import JSONRPCResponse
from pydantic import ValidationError

from studio.observability import logs
from studio.secrets.tokens import new_token

TOKEN = new_token("gst_")


def record_of(message):
    try:
        raise ValueError(message)
    except ValueError as error:
        return logging.LogRecord("library", logging.ERROR, "", 0, "%s", (message,), (ValueError, error, None))


@pytest.mark.parametrize("formatter", [logs.TextFormatter, logs.JsonFormatter])
@pytest.mark.parametrize(
    ("message", "secret", "kept"),
    [
        ("The key a-setting was refused", "a-setting", "was refused"),
        pytest.param(f"Internal Server Error: /join/{TOKEN}/", TOKEN[-20:], "/join/", id="a link with a token"),
        ("Error: /accounts/password/reset/key/1-abc-0123456789abcdef/", "0123456789", "/reset/key/"),
        ("<WebRequest uri=/oauth/callback?code=hunter2&state=x>", "hunter2", "/oauth/callback"),
        ("503 for url 'https://hooks.example/T0/hunter2'", "hunter2", "https://hooks.example"),
        ("Cannot connect to redis://:hunter2@redis:6379/0", "hunter2", "redis:6379"),
        ("Cannot connect to postgres://me:hun@ter2@db/genui", "ter2", "postgres://db"),
        ("Sent Authorization: Bearer hunter2-hunter2-hunter2", "hunter2", "Sent"),
    ],
)
def test_neither_a_message_nor_its_traceback_shows_a_secret(formatter, message, secret, kept):
    line = formatter(["a-setting", ""]).format(record_of(message))
    assert secret not in line
    assert line.count(kept) == 2


@pytest.mark.parametrize("line", ["Signed in with hunter2", '{"id": 1, "result": "hunter2, input_type=x"}'])
def test_a_message_that_the_sdk_cannot_read_is_not_quoted(line):
    with pytest.raises(ValidationError, match="hunter2") as error:
        JSONRPCResponse.model_validate_json(line)
    logged = logs.JsonFormatter([]).format(record_of(str(error.value)))
    assert "hunter2" not in logged
    assert "for JSONRPCResponse" in logged


def test_a_json_line_is_one_line_and_names_its_request():
    outer = logs.request_id.set("abc-1")
    try:
        line = logs.JsonFormatter([]).format(record_of('Two\nlines", "level": "forged'))
    finally:
        logs.request_id.reset(outer)
    assert "\n" not in line
    assert json.loads(line).items() >= {"level": "error", "logger": "library", "request_id": "abc-1"}.items()
