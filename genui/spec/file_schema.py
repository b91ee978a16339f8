"""The JSON Schema of a `.view.json` file, with which an editor completes and checks the spec in it."""

from genui.spec.catalog import CODE_COMPONENTS, DECLARATIONS
from genui.spec.describe import Schema, spec_schema

FILE_FORMAT = 1


def file_schema() -> Schema:
    spec = spec_schema()
    dialect, definitions = spec.pop("$schema"), spec.pop("$defs")
    for declaration in (DECLARATIONS[name] for name in CODE_COMPONENTS):
        properties = definitions[declaration.__name__]["properties"]
        for name in declaration.code_properties:
            lines = {"type": "array", "items": {"type": "string"}}
            properties[name] = {"anyOf": [properties[name], lines], "description": properties[name]["description"]}
    description = {"type": "string", "description": "Tells a model when to open the app."}
    return {
        "$schema": dialect,
        "title": "A view's file",
        "type": "object",
        "properties": {
            "$schema": {"type": "string"},
            "format": {"const": FILE_FORMAT},
            "server": {"type": "string", "description": "The slug of the tool's server."},
            "app": {
                "type": "object",
                "properties": {"description": description},
                "required": ["description"],
                "description": 'In place of "server", for a view with no upstream tool.',
            },
            "tool": {"type": "string", "description": "The tool's name on its server, or the app's name."},
            "spec": {"$ref": "#/$defs/Spec"},
        },
        "required": ["format", "tool", "spec"],
        "$defs": {"Spec": spec, **definitions},
    }
