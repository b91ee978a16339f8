"""A host for each dialect, on its official renderer where there is one."""

import json
import subprocess
from functools import cache
from pathlib import Path

from tests.support import needs

_SETUP = """() => {
  document.body.style.fontFamily = "sans-serif";
  window.actions = [];
  window.call = async (name, args) => JSON.parse(await callTool(name, JSON.stringify(args)));
}"""


@cache
def _script(name):
    entry = Path(__file__).with_name(f"{name}.js")
    command = [needs.node_module(".bin/esbuild"), entry, "--bundle", "--external:@a2ui/markdown-it"]
    command += ["--minify", '--define:process.env.NODE_ENV="production"']
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Renderer:
    """`call(name, arguments)` answers the tool calls of what it shows. Each result that it shows is a <section>."""

    def __init__(self, page, name, call):
        self.page = page
        page.expose_function("callTool", lambda tool, arguments: json.dumps(call(tool, json.loads(arguments))))
        page.evaluate(_SETUP)
        page.add_script_tag(content=_script(name))
        self.frame = page.frame_locator("iframe").first

    def show(self, what, **options):
        self.page.evaluate("json => { show(...JSON.parse(json)) }", json.dumps([what, options]))
        return self

    def section(self, index):
        return self.page.locator("body > section").nth(index)

    def actions(self, count=1):
        self.page.wait_for_function("count => actions.length >= count", arg=count)
        return self.page.evaluate("actions")


def surface_in(result):
    return json.loads(result["content"][-1]["resource"]["text"])


@cache
def _basic_catalog(version):
    """A catalog builds its schemas on first use."""
    from a2ui.core.basic_catalog import BasicCatalog

    return BasicCatalog(version)


def validate_surface(messages):
    """Raises unless a2ui-core, at its strictest, takes them with the basic catalog."""
    # Every process collects every test, and a2ui takes longer to import than any other package.
    from a2ui.core.processing.message_processor import MessageProcessor, MessageProcessorOptions
    from a2ui.core.validation import STRICT_VALIDATION

    catalog = _basic_catalog(messages[0].get("version", "v0.8"))
    options = MessageProcessorOptions(validation_config=STRICT_VALIDATION)
    MessageProcessor([catalog], options=options).process_messages(messages)
