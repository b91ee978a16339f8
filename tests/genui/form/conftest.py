import json

import pytest

from genui.bundler import bundle
from tests.support.browser import PATIENCE_MS


class FormPage:
    """A form by itself. Values cross as JSON text, as they do between a host and a server."""

    def __init__(self, page):
        self.page = page

    def show(self, schema, arguments=None):
        script = """([schema, args]) => {
            window.form = runtime["form/index.js"].createForm(JSON.parse(schema));
            document.body.replaceChildren(form.element);
            if (args !== "null") form.fill(JSON.parse(args));
        }"""
        self.page.evaluate(script, [json.dumps(schema), json.dumps(arguments)])

    def ask(self, properties, arguments=None, **keywords):
        self.show({"type": "object", "properties": properties, **keywords}, arguments)

    def read(self):
        return json.loads(self.page.evaluate("JSON.stringify(form.read())"))

    def errors(self):
        """Reads the form, and gives each message by the name of the control that it describes."""
        assert self.read() is None
        script = """[...document.querySelectorAll(".form-error:not(:empty)")].map(error => [
            document.querySelector(`[aria-describedby~="${error.id}"]`).name, error.textContent])"""
        return dict(self.page.evaluate(script))

    def names(self):
        return self.page.locator("[name]").evaluate_all("all => all.map(each => each.getAttribute('name'))")

    def press(self, label, nth=0):
        self.page.get_by_role("button", name=label).nth(nth).click()

    def pick(self, label, kind):
        self.page.get_by_label(f"Kind of {label}", exact=True).select_option(label=kind)

    def __getitem__(self, name):
        return self.page.locator(f"[name={json.dumps(name)}]")


@pytest.fixture(scope="module")
def form(browser):
    runtime = bundle("form/index.js")
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    errors = []
    page.on("pageerror", errors.append)
    page.add_style_tag(content=runtime.style)
    page.add_script_tag(content=f"window.runtime = {runtime.script}")
    yield FormPage(page)
    page.close()
    assert errors == []
