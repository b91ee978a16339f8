import json

import pytest

from studio.upstream.client_config import InvalidConfigError, decode, read_config
from studio.upstream.target import HttpTarget, StdioTarget

URL = "https://shop.test/mcp"
SHOP = {"shop": {"url": URL}}


def entry(**settings):
    [found] = read_config(json.dumps({"mcpServers": {"one": settings}}))
    return found


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"mcpServers": SHOP, "globalShortcut": ""}),
        json.dumps({"servers": SHOP, "inputs": []}),
        json.dumps({"editor.fontSize": 14, "mcp": {"servers": SHOP}}),
        json.dumps({"mcpServers": SHOP, "projects": {"/a": {"mcpServers": SHOP}, "/b": {"mcpServers": {}}}}),
        json.dumps(SHOP),
        f'"shop": {{"url": "{URL}"}}, // mine',
        f"Add this:\n```json\n{json.dumps({'mcpServers': SHOP})}\n```\n",
        f'\ufeff// Mine\r\n{{"servers": {{/* work */ "shop": {{"url": "{URL}",}},}},}}',
    ],
    ids=["claude", "vs code", "settings", "projects", "bare", "piece", "fenced", "by hand"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_clients_layout_is_read(text, encoding):
    assert [(each.name, each.target({})) for each in read_config(decode(text.encode(encoding)))] == [
        ("shop", HttpTarget("http", URL))
    ]


@pytest.mark.parametrize(
    ("settings", "target"),
    [
        ({"type": "streamable-http", "url": "https://a.test/sse"}, HttpTarget("http", "https://a.test/sse")),
        ({"url": "https://a.test/sse/?k=1"}, HttpTarget("sse", "https://a.test/sse/?k=1")),
        (
            {"command": "npx -y memory", "env": {"PORT": 1, "X": None}},
            StdioTarget("npx", ["-y", "memory"], {"PORT": "1"}),
        ),
        (
            {"command": "cmd", "args": ["/c", "npx", "memory"], "cwd": "/srv"},
            StdioTarget("npx", ["memory"], {}, "/srv"),
        ),
        ({"command": "/My Apps/server"}, StdioTarget("/My Apps/server")),
        (
            {
                "command": "npx",
                "args": ["mcp-remote@latest", URL, "--header", "Authorization:${AUTH}"],
                "env": {"AUTH": "Bearer x"},
            },
            HttpTarget("http", URL, {"Authorization": "Bearer x"}),
        ),
    ],
)
def test_an_entry_becomes_the_target_that_it_means(settings, target):
    assert entry(**settings).target({}) == target


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("${KEY}", "KEY"),
        ("${env:KEY}", "KEY"),
        ("${input:api-key}", "api-key"),
        ("$API_KEY", "API_KEY"),
        ("<YOUR_TOKEN>", "YOUR_TOKEN"),
        ("your-api-key-here", "your-api-key-here"),
    ],
)
def test_a_placeholder_is_asked_for_and_never_read_from_the_environment(written, name, monkeypatch):
    monkeypatch.setenv(name, "the studio's")
    found = entry(url=URL, headers={"Authorization": f"Bearer {written}"})
    assert [each.name for each in found.placeholders] == [name]
    assert found.target({}).headers == {"Authorization": f"Bearer {written}"}
    assert found.target({name: "typed\nX-Other: 1"}).headers == {"Authorization": "Bearer typed X-Other: 1"}


def test_a_default_stands_unless_a_value_is_given():
    found = entry(url="${BASE:-https://shop.test}/mcp", headers={"X-Key": "pa$$WORD"})
    assert [each.name for each in found.placeholders] == ["BASE"]
    assert [found.target(values).url for values in ({}, {"BASE": "https://b.test"})] == [URL, "https://b.test/mcp"]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"url": "ftp://a.test"},
        {"url": URL, "type": "ws"},
        {"command": "a", "args": "b"},
        {"command": "a", "env": ["b"]},
        {"command": "a\0"},
        {"command": " "},
    ],
)
def test_a_faulty_entry_is_explained_and_costs_no_other(settings):
    faulty, shop = read_config(json.dumps({"mcpServers": {"faulty": settings} | SHOP}))
    assert (faulty.template, len(faulty.notes), shop.template.url) == (None, 1, URL)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"mcpServers": {\n  "a": “hunter2”}}', "Line 2, column 8"),
        ("[]", "lists no server"),
        ("[" * 100_000, "nested too deeply"),
        (json.dumps({"servers": {str(n): {"url": URL} for n in range(101)}}), "more than 100"),
    ],
    ids=["syntax", "empty", "depth", "size"],
)
def test_a_faulty_file_is_explained_without_its_text(text, reason):
    with pytest.raises(InvalidConfigError, match=reason) as error:
        read_config(text)
    assert "hunter2" not in str(error.value)
