"""The Adjust panel over Django's test client, used by its labels as a person would, and posted as its script does."""

import html
import json
import re
from html.parser import HTMLParser

from tests.support.jobs import work


class _Form(HTMLParser):
    """The controls and buttons of a panel, each as its attributes and its "label"."""

    def __init__(self, text):
        super().__init__()
        self.controls, self.buttons, self._labels = [], [], {}
        self._open = None
        self.feed(text)
        for control in self.controls:
            control["label"] = self._labels.get(control.get("id"), control)["label"].strip()

    def handle_starttag(self, tag, attributes):
        element = dict(attributes) | {"tag": tag, "label": ""}
        if tag == "label":
            self._open = self._labels[element.get("for", "")] = element
        elif tag == "button":
            self.buttons.append(element)
            self._open = element
        elif tag == "option" and "options" in self.controls[-1]:
            self.controls[-1]["options"].append(element)
            self._open = element
            if "selected" in element:
                self.controls[-1]["value"] = element["value"]
        elif tag in ("input", "select", "textarea") and "name" in element:
            self.controls.append(element | ({"options": []} if tag == "select" else {}))
            if tag == "textarea" or element.get("type") == "checkbox":
                self._open = self.controls[-1]

    def handle_data(self, text):
        if self._open and self._open["tag"] == "textarea":
            self._open["value"] = text.removeprefix("\n")
        elif self._open:
            self._open["label"] += text

    def handle_endtag(self, tag):
        if tag in ("label", "button", "option", "textarea"):
            self._open = None

    def fields(self):
        posted = {}
        for each in self.controls:
            if each.get("type") != "checkbox" or "checked" in each:
                posted.setdefault(each["name"], []).append(each.get("value") or "")
        return posted


class Adjust:
    def __init__(self, client, tool):
        tool.refresh_from_db()
        self._client, self._tool = client, tool
        self._query = f"?version={tool.latest.number if tool.latest else 'standard'}"
        self.form = _Form("")
        self.send(restore="")

    def send(self, **more):
        response = self._post("controls", more)
        assert response.status_code == 200
        self.html, self.form = response.text, _Form(response.text)
        return self

    @property
    def draft(self):
        return json.loads(self.form.fields()["draft"][0] or "null")

    @property
    def root(self):
        return self.draft["root"]

    @property
    def messages(self):
        """The errors beside the controls, and the problems above Save."""
        found = re.findall(r'role="alert">(.*?)</p>', self.html, re.S)
        found += re.findall(r"<li>(.*?)</li>", self.html.partition('class="problems')[2], re.S)
        return [html.unescape(re.sub(r"<[^>]*>", "", each)) for each in found]

    def control(self, label):
        """The last one, since a list of conditions or filters ends with the empty one."""
        found = [each for each in self.form.controls if each["label"] == label]
        assert found, [each["label"] for each in self.form.controls if each["label"]]
        return found[-1]

    def choices(self, label):
        return [each["label"] for each in self.control(label)["options"]]

    def set(self, values):
        """Changes the controls with these labels, all before the panel follows."""
        for label, value in values.items():
            control = self.control(label)
            if isinstance(value, bool):
                control.pop("checked", None)
                control.update({"checked": ""} if value else {})
            elif "options" in control:
                assert value in self.choices(label), self.choices(label)
                control["value"] = control["options"][self.choices(label).index(value)]["value"]
            else:
                control["value"] = value
        return self.send()

    def step(self, *pairs):
        """Changes one control after another, as when the first brings up the second."""
        for label, value in pairs:
            self.set({label: value})
        return self

    @property
    def buttons(self):
        return {each.get("aria-label") or " ".join(each["label"].split()): each for each in self.form.buttons}

    def press(self, name):
        assert name in self.buttons, list(self.buttons)
        return self.send(do=self.buttons[name]["value"])

    def add(self, noun, *answers):
        return self.step(("Add a part", noun), *answers).press(f"Add {noun[0].lower()}{noun[1:]}")

    def save(self):
        """The new version's spec, or else the refusal."""
        response = self._post("adjust", {})
        work()
        self._tool.refresh_from_db()
        return self._tool.latest.spec if response.status_code == 302 else response.context["refusal"]

    def _post(self, route, more):
        return self._client.post(f"{self._tool.get_absolute_url()}{route}/{self._query}", self.form.fields() | more)
