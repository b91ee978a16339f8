"""A stdio server whose tool says its text back, unless that names a way to misbehave."""

import json
import os
import signal
import sys

LOG = {"jsonrpc": "2.0", "method": "notifications/message", "params": {"level": "info", "data": "more"}}
FLOODS = {
    "one endless line": (sys.stdout, "x" * 65536),
    "notifications": (sys.stdout, json.dumps(LOG) + "\n"),
    "junk": (sys.stdout, "junk\n"),
    "stderr": (sys.stderr, "junk\n"),
}
RESULTS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "unruly", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "echo", "inputSchema": {"type": "object"}}]},
}


def result_of(text):
    while text in FLOODS:
        stream, piece = FLOODS[text]
        stream.write(piece)
    if text == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if text == "deep":
        return '{"content":[],"a":' + "[" * 100_000 + "]" * 100_000 + "}"
    return json.dumps({"content": [{"type": "text", "text": text}]})


for message in map(json.loads, sys.stdin):
    if message["method"] == "tools/call":
        outcome = f'"result":{result_of(message["params"]["arguments"]["text"])}'
    elif message["method"] in RESULTS:
        outcome = f'"result":{json.dumps(RESULTS[message["method"]])}'
    else:
        outcome = '"error":{"code":-32601,"message":"Method not found"}'
    if "id" in message:
        print(f'{{"jsonrpc":"2.0","id":{json.dumps(message["id"])},{outcome}}}', flush=True)
