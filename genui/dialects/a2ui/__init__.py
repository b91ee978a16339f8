"""A2UI: the view is a surface inside each result, as messages that the host's own renderer draws."""

import json
from collections.abc import Mapping
from typing import Any

from genui.definitions import is_app
from genui.dialects.a2ui.answers import shown_named, with_show_references
from genui.dialects.a2ui.fields import without_secrets
from genui.dialects.a2ui.surface import COMPONENTS, Surface
from genui.dialects.a2ui.versions import Version, messages_of, name_in
from genui.dialects.embedded import EmbeddedDialect
from genui.dialects.outline import LOSSES, outline, queries_in, question_before, stack, text
from genui.dialects.view import Json, ToolView
from genui.packs import Packs
from genui.packs.manifest import Component
from genui.spec.catalog import losses_in_dialect

MIME_TYPE = "application/a2ui+json"


class A2ui(EmbeddedDialect):
    scheme = "a2ui"
    emits_packs = True

    def __init__(self, version: Version) -> None:
        self.version: Version = version
        self.name = "a2ui" if version == "v0.9" else f"a2ui-{version}"
        self.title = f"A2UI {version}"
        self.losses = {
            **LOSSES,
            **losses_in_dialect("a2ui"),
            "tool action": "The answer is a surface of its own.",
            "rerun action": "The answer is a surface of its own.",
            "context action": "As a message.",
            "inputs": "A field for each argument. Lists and objects are JSON text.",
        } | ({"url action": "The address, as text."} if version == "v0.8" else {})

    def resource(self, view: ToolView, arguments: Mapping[str, Any], result: Json) -> Json:
        definitions = [view.definition, *({**link.definition, "name": link.name} for link in view.tools.values())]
        schemas = {each["name"]: each.get("inputSchema") for each in definitions}
        surface = Surface(view.definition["name"], self.version, view.accent, schemas)
        shown = shown_named(view.spec, view.answer.show) if view.answer else None
        parts = {"root": view.spec["root"], "queries": queries_in(view.spec), **(shown or {})}
        blocks = [outline(view, arguments, result, with_show_references(parts))]
        if not (view.is_builder or view.answer or is_app(view.definition)):
            blocks.append({"kind": "inputs", "schema": view.definition.get("inputSchema"), "values": arguments})
        return self._resource_of(surface, stack(*blocks))

    def confirmation(
        self,
        definition: Json,
        origin: str,
        arguments: Json,
        show: str | None,
        accent: str = "",
        state: Json | None = None,
    ) -> tuple[str, Json]:
        """A surface that asks before a call that may change data. Returns the surface's id, and the result to send."""
        tool, shown = definition["name"], without_secrets(arguments, definition.get("inputSchema"))
        effect = {"tool": tool, "arguments": arguments, "show": show, "state": state, "isConfirmed": True}
        question = question_before({"label": tool})
        button = {"kind": "button", "label": "Confirm", "effect": effect, "isPrimary": True}
        details = text(json.dumps(shown, indent=2, ensure_ascii=False), "code")
        block = stack(
            {"kind": "heading", "text": question, "level": 3}, details, stack(button, kind="row"), kind="card"
        )
        result = {"content": [{"type": "text", "text": f"{tool} has not run. It waits for the user to confirm."}]}
        surface = Surface(origin, self.version, accent)
        return surface.id, self.appended(result, tool, self._resource_of(surface, block))

    def elements(self, packs: Packs) -> Json:
        basic = [
            {"tagName": name_in(self.version, name), "description": description, "category": "basic", "attributes": []}
            for name, description in COMPONENTS.items()
        ]
        return {"version": self.version, "elements": [*basic, *map(_element_of, packs.values())]}

    def _resource_of(self, surface: Surface, block: Json) -> Json:
        surface.draw(block)
        return {"mimeType": MIME_TYPE, "text": json.dumps(messages_of(surface), separators=(",", ":"))}


def _element_of(component: Component) -> Json:
    attributes = [
        {"name": name, "type": each.get("type", "object"), "description": each.get("description", "")}
        | ({"values": each["enum"]} if "enum" in each else {})
        for name, each in component.schema.get("properties", {}).items()
    ]
    return {
        "tagName": component.name,
        "description": component.description,
        "category": "pack",
        "attributes": attributes,
    }
