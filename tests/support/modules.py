"""Bundles or runs single modules of the runtime, for tests that use them by themselves."""

import json
import subprocess
import tempfile
from pathlib import Path

from tests.support import needs


def bundle(path):
    """A script that sets the global `exported` to the module's exports, and the module's styles."""
    with tempfile.TemporaryDirectory() as folder:
        entry, script = needs.ROOT / "genui/runtime" / path, Path(folder, "out.js")
        options = ["--bundle", "--global-name=exported", f"--outfile={script}", "--log-level=error"]
        subprocess.run([needs.node_module(".bin/esbuild"), entry, *options], check=True)
        style = script.with_suffix(".css")
        return script.read_text("utf-8"), style.read_text("utf-8") if style.exists() else ""


def evaluator(*paths):
    """A function that runs a JavaScript function in Node, with the modules' exports in scope, on JSON arguments."""
    urls = [(needs.ROOT / "genui/runtime" / path).as_uri() for path in paths]
    imports = "".join(f"Object.assign(globalThis, await import({json.dumps(url)}));" for url in urls)

    def run(function, *arguments):
        needs.node_module(".bin/esbuild")  # Node is there if its modules are.
        script = f"{imports} console.log(JSON.stringify(await ({function})(...{json.dumps(arguments)}) ?? null))"
        done = subprocess.run(["node", "--input-type=module"], input=script.encode(), capture_output=True, check=True)
        return json.loads(done.stdout)

    return run
