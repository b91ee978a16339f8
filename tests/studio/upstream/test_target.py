import pytest

from studio.upstream.target import (
    HttpTarget,
    InvalidTargetError,
    StdioTarget,
    parse_command,
    parse_environment,
    parse_headers,
    parse_token,
    parse_url,
)


@pytest.mark.parametrize(
    ("parse", "text", "parsed"),
    [
        (parse_url, " https://shop.test/mcp?key=1 ", "https://shop.test/mcp?key=1"),
        (parse_token, "Bearer abc.def\n", {"Authorization": "Bearer abc.def"}),
        (parse_token, "", {}),
        (parse_headers, "X-Key: a:b\r\n\r\nX-Team:7", {"X-Key": "a:b", "X-Team": "7"}),
        (parse_environment, '# keys\r\nexport A="x y"\r\nB = c=d\r\nC=', {"A": "x y", "B": "c=d", "C": ""}),
        (
            parse_command,
            "KEY=k npx -y 'a b' x=1 $HOME",
            StdioTarget("npx", ["-y", "a b", "x=1", "$HOME"], {"KEY": "k"}),
        ),
    ],
)
def test_what_people_type_is_understood(parse, text, parsed):
    assert parse(text) == parsed


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_url, "shop.test/mcp", "must start with https://"),
        (parse_url, "file:///etc/hosts", "must start with https://"),
        (parse_url, "http://shop.test:99999/", "must start with https://"),
        (parse_url, "https://me:hunter2@shop.test/", "user name and password"),
        (parse_token, "hunter2\nX-Other: 1", "no spaces, line breaks"),
        (parse_headers, "A: 1\nhunter2", "Line 2 is not a header"),
        (parse_environment, "hunter2", "Line 1 is not a variable"),
        (parse_command, "run 'hunter2", "no closing quotation"),
        (parse_command, "KEY=hunter2", "Name the program"),
    ],
)
def test_mistakes_are_named_without_repeating_a_secret(parse, text, message):
    with pytest.raises(InvalidTargetError, match=message) as error:
        parse(text)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("target", "address"),
    [
        (HttpTarget("http", "https://shop.test/mcp?key=hunter22"), "https://shop.test/mcp?•••"),
        (HttpTarget("http", "https://shop.test/api/hunter22/mcp/"), "https://shop.test/api/•••/mcp/"),
        (parse_command("pg hunter22"), "pg •••"),
        (parse_command("npx -y @shop/server@2 -H 'X-Key: hunter22'"), "npx -y @shop/server@2 •••"),
        (parse_command("uvx --index https://me:hunter22@index.test shop"), "uvx •••"),
        (parse_command("KEY=hunter22 /opt/bin/python3.12 -m shop"), "/opt/bin/python3.12 -m shop"),
    ],
)
def test_an_address_shows_no_credential(target, address):
    assert target.address == address
    assert "hunter22" not in repr(target)


@pytest.mark.parametrize("arguments", ["postgres://hunter22@db/shop", "--api-key hunter22", "-e SHOP_PAT=hunter22"])
def test_a_message_is_stripped_of_a_secret_argument(arguments):
    assert parse_command(f"shop {arguments} /srv/files").redact("hunter22 in /srv/files") == "••• in /srv/files"
