"""Bundles a single module of the runtime, for tests that use it by itself."""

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
