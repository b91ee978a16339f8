"""Applies an endpoint's curation to a tool: to its listed definition, and to the arguments of its calls."""

from collections.abc import Mapping
from copy import deepcopy

from genui.definitions import with_read_only_hint, without_prose
from genui.dialects import aliases
from genui.spec.tree import calls_in
from studio.gateway.upstream_views import OPENAI_LINK
from studio.models import EndpointTool
from studio.upstream.listing import Json

_AUDIENCES = {"both": ["model", "app"], "model": ["model"], "app": ["app"]}


def definition_of(entry: EndpointTool) -> Json:
    definition = with_read_only_hint({**entry.accepted_definition, "name": entry.name}, entry.tool.is_read_only)
    if entry.description:
        definition["description"] = entry.description
    if withheld := {*entry.fixed_arguments, *entry.hidden_arguments}:
        definition["inputSchema"] = _without_arguments(definition["inputSchema"], withheld)
    if entry.visibility:
        definition = _visible_to(definition, _AUDIENCES[entry.visibility])
    return definition


def without_stale_output_schema(entry: EndpointTool, definition: Json) -> Json:
    """Leaves out a held output schema that results no longer follow, since clients would reject those results."""
    held, present = definition.get("outputSchema"), entry.tool.definition.get("outputSchema")
    if held == present or without_prose(held) == without_prose(present):
        return definition
    return {key: value for key, value in definition.items() if key != "outputSchema"}


def without_view(definition: Json, *, keeps_app: bool = False, keeps_template: bool = False) -> Json:
    """The definition without its links to the upstream's own views: the MCP Apps view and the OpenAI template."""
    if not (meta := definition.get("_meta")):
        return definition
    kept = {key: value for key, value in meta.items() if key != OPENAI_LINK or keeps_template}
    if not keeps_app:
        ui = {key: value for key, value in _ui_of(meta).items() if key != "resourceUri"}
        kept = {key: value for key, value in kept.items() if key not in ("ui", "ui/resourceUri")}
        kept |= {"ui": ui} if ui else {}
    return {**definition, "_meta": kept}


def call_of(entry: EndpointTool, params: Json) -> Json:
    """The call's parameters with the fixed arguments set and the hidden ones removed, whatever the caller sent."""
    if not (entry.fixed_arguments or entry.hidden_arguments):
        return params
    given = {
        name: value for name, value in (params.get("arguments") or {}).items() if name not in entry.hidden_arguments
    }
    return {**params, "arguments": given | entry.fixed_arguments}


def without_withheld_arguments(spec: Json, own: EndpointTool | None, called: Mapping[str, EndpointTool]) -> Json:
    """The spec without the arguments that the endpoint fixes or hides, which a confirmation must not promise to send.

    `own` is the entry of the view's tool, and `called` has the other entries by their names in the spec.
    """
    if not any(entry and (entry.fixed_arguments or entry.hidden_arguments) for entry in (own, *called.values())):
        return spec
    spec = deepcopy(spec)
    for call in calls_in(spec):
        if "arguments" in call and (entry := own if call.get("rerun") else called.get(call["tool"])):
            call["arguments"] = entry.without_withheld(call["arguments"])
    return spec


def _visible_to(definition: Json, audience: list[str]) -> Json:
    """Sets who may call the tool. The server's own visibility settings for ChatGPT are replaced too."""
    meta = definition.get("_meta") or {}
    kept = {key: value for key, value in meta.items() if key not in (aliases.ACCESSIBLE, aliases.VISIBILITY)}
    curated = {**definition, "_meta": {**kept, "ui": {**_ui_of(meta), "visibility": audience}}}
    return curated if len(kept) == len(meta) else aliases.with_access(curated)


def _without_arguments(schema: Json, names: set[str]) -> Json:
    properties = {name: each for name, each in (schema.get("properties") or {}).items() if name not in names}
    required = (
        {"required": [name for name in schema["required"] if name not in names]} if schema.get("required") else {}
    )
    return {**schema, "properties": properties, **required}


def _ui_of(meta: Json) -> Json:
    return meta["ui"] if isinstance(meta.get("ui"), dict) else {}
