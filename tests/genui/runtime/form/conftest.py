import json

import pytest

from tests.support.browser import PATIENCE_MS
from tests.support.modules import bundle


class FormPage:
    """A form by itself. Values cross as JSON text, as they do between a host and a server."""

    def __init__(self, page):
        self.page = page

    def show(self, schema, arguments=None):
        script = """([schema, args]) => {
            window.form = exported.createForm(JSON.parse(schema));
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
    script, style = bundle("form/index.js")
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    errors = []
    page.on("pageerror", errors.append)
    page.add_style_tag(content=style)
    page.add_script_tag(content=script)
    yield FormPage(page)
    page.close()
    assert errors == []
