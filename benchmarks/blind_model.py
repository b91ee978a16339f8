"""A stub of a model that never reads its prompt. Its score in `manage.py evaluate` is what chance alone gives.

It serves OpenAI's chat completions on loopback, and answers with an arbitrary instance of the request's response
schema. Run it with `.venv/bin/python -m benchmarks.blind_model --seed 1`, and set GENUI_LLM_BASE_URL to the URL that
it prints.
"""

import argparse
import json
import random
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

Schema = dict[str, Any]

_WORDS = ("alpha", "beta", "EUR", "USD")


def instance_of(schema: Schema, definitions: Schema, chance: random.Random) -> Any:
    """An arbitrary value for the schema, with only its required properties and the fewest items, but at least one.

    Each further property or edit would be another way to fail a case, and would make the stub easier to beat.
    """
    match schema:
        case {"$ref": reference}:
            return instance_of(definitions[reference.rpartition("/")[2]], definitions, chance)
        case {"const": value}:
            return value
        case {"enum": values}:
            return chance.choice(values)
        case {"anyOf": alternatives}:
            return instance_of(chance.choice(alternatives), definitions, chance)
        case {"type": "object"}:
            required = schema.get("required", [])
            return {name: instance_of(schema["properties"][name], definitions, chance) for name in required}
        case {"type": "array"}:
            length = schema.get("minItems") or 1
            return [instance_of(schema.get("items", {}), definitions, chance) for _ in range(length)]
        case {"type": "integer" | "number"}:
            return chance.randint(schema.get("minimum", 0), schema.get("maximum", 100))
        case {"type": "boolean"}:
            return chance.choice([True, False])
    return chance.choice([word for word in _WORDS if re.search(schema.get("pattern", ""), word)])


def make_server(seed: int, port: int = 0) -> HTTPServer:
    """The same seed gives the same answers to the same series of schemas. Port 0 is any free port."""
    chance = random.Random(seed)  # noqa: S311 - it must be repeatable

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            # A request for custom code has no schema, and gets a word.
            schema = request.get("response_format", {}).get("json_schema", {}).get("schema", {})
            answer = json.dumps(instance_of(schema, schema.get("$defs", {}), chance))
            choice = {"message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_: Any) -> None:
            pass

    return HTTPServer(("127.0.0.1", port), Handler)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    arguments = parser.parse_args()
    with make_server(arguments.seed, arguments.port) as server:
        print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
