"""A stdio server that remembers and asks. It imports only the standard library, so that tests can start many."""

import itertools
import json
import sys

TOOLS = [{"name": name, "inputSchema": {"type": "object"}} for name in ("count", "ask", "hold", "cut", "exit")]
QUESTION = {"message": "Who?", "requestedSchema": {"type": "object", "properties": {}}}


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def say(request, text, **more):
    send(id=request, result={"content": [{"type": "text", "text": text}], **more})


def main():
    numbers, held = itertools.count(1), []
    for message in map(json.loads, sys.stdin):
        request, params = message.get("id"), message.get("params", {})
        match message.get("method"), params.get("name"):
            case "initialize", _:
                if sys.argv[1:] == ["--never-start"]:
                    continue
                about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "remembering", "version": "1"}}
                send(id=request, result={"protocolVersion": "2025-11-25", **about})
            case "tools/list", _:
                send(id=request, result={"tools": TOOLS})
            case "tools/call", "count":
                say(request, str(next(numbers)))
            case "tools/call", "cut":
                say(request, "cut \ud83d")
            case "tools/call", "exit":
                return
            case "tools/call", "hold":  # It is answered after the next question.
                held.append(request)
                send(method="notifications/progress", params={"progress": 1, **params["_meta"]})
            case "tools/call", "ask":
                send(id=f"for {request}", method="elicitation/create", params=QUESTION)
            case None, _:
                name = message.get("result", {}).get("content", {}).get("name")
                say(int(request.removeprefix("for ")), name or "Nobody answered.", isError=not name)
                while held:
                    say(held.pop(), "held")
            case _ if request is not None:
                send(id=request, error={"code": -32601, "message": "Method not found"})


if __name__ == "__main__":
    main()
