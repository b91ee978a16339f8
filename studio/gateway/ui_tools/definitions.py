"""The arguments of each `_ui_*` tool. The docstrings below are published as the tools' descriptions."""

import json
from typing import Annotated, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, WithJsonSchema
from pydantic.alias_generators import to_camel

from studio.actions.generations import MAX_INSTRUCTION_LENGTH
from studio.upstream.listing import Json

_WITHOUT_NUL = r"^[^\x00]*$"


def _parsed(value: object) -> object:
    """Models often send an object as JSON text, if its schema lists no properties."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except RecursionError:
        raise ValueError("The JSON is nested too deeply") from None


JsonObject = Annotated[Json, BeforeValidator(_parsed)]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_INSTRUCTION_LENGTH, pattern=_WITHOUT_NUL)
]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, alias_generator=to_camel, use_attribute_docstrings=True)

    heading: ClassVar[str]
    is_read_only: ClassVar[bool] = False
    is_open_world: ClassVar[bool] = False
    """The tool reaches beyond the studio, to an upstream server or a model's provider."""


class AboutTool(Arguments):
    tool_name: Annotated[str, Field(pattern=_WITHOUT_NUL)]


class Refine(AboutTool):
    """Asks the team's model to change a tool's view. The present view serves until a new one is live."""

    heading, is_open_world = "Refine a view", True

    feedback: Annotated[Prose, Field(min_length=1)]
    """What should change, such as "chart revenue by week"."""


class Regenerate(AboutTool):
    """Has the team's model write the latest version of a tool's view again."""

    heading, is_open_world = "Regenerate a view", True

    clear_refinements: bool = False
    """Starts over, without the changes asked for so far."""


class List(Arguments):
    """Lists the tools. "view" says what made each one's live view: "edit" is a person or an agent."""

    heading, is_read_only = "List the views", True


class Inspect(AboutTool):
    """Gives a tool's present spec, the fields of its samples, the tools that its rows can feed, and review status."""

    heading, is_read_only = "Inspect a view", True

    as_file: bool = False
    """Gives only the view's file, for git."""


class RefreshTools(Arguments):
    """Asks the servers behind this endpoint for their tools again, and says what changed."""

    heading, is_open_world = "Refresh the tools", True


class Catalog(Arguments):
    """Start here to write a view or a dashboard yourself: the spec's rules and every component in brief."""

    heading, is_read_only = "Read the catalog", True

    component: str = ""
    """Gives this one in full."""


class Sample(AboutTool):
    """Runs a read-only tool once, describes its data, and stores a sample that the team can see and previews use."""

    heading, is_open_world = "Take a sample", True

    arguments: JsonObject = Field(default_factory=dict)


class NewApp(Arguments):
    description: Annotated[Prose, Field(min_length=1)]


_NEW_APP_SCHEMA = {"type": "object", "properties": {"description": {"type": "string"}}, "required": ["description"]}


class AboutSpec(AboutTool):
    spec: JsonObject
    new_app: Annotated[NewApp | None, BeforeValidator(_parsed), WithJsonSchema(_NEW_APP_SCHEMA)] = None
    """Makes toolName a new app: a view with no tool of its own."""


class Preview(AboutSpec):
    """Checks a spec on the samples, and gives its faults and pictures. It stores and runs nothing."""

    heading, is_read_only = "Preview a view", True


class Submit(AboutSpec):
    """Saves a spec as a version, which goes live or waits for a reviewer. "isNew" is false if it was one already."""

    heading = "Submit a view"

    summary: Prose = ""
    """What changed, for the history."""


ARGUMENTS: dict[str, type[Arguments]] = {
    "_ui_refine": Refine,
    "_ui_regenerate": Regenerate,
    "_ui_list": List,
    "_ui_inspect": Inspect,
    "_ui_refresh_tools": RefreshTools,
    "_ui_catalog": Catalog,
    "_ui_sample": Sample,
    "_ui_preview": Preview,
    "_ui_submit": Submit,
}


def _definition(name: str, arguments: type[Arguments]) -> Json:
    schema = arguments.model_json_schema()
    del schema["title"]
    for each in schema["properties"].values():
        # Some model APIs refuse a pattern, and the rest would only cost tokens.
        for keyword in ("pattern", "title", "default"):
            each.pop(keyword, None)
    return {
        "name": name,
        "description": schema.pop("description"),
        "inputSchema": schema,
        "annotations": {
            "title": arguments.heading,
            "readOnlyHint": arguments.is_read_only,
            "destructiveHint": False,
            "openWorldHint": arguments.is_open_world,
        },
        "_meta": {"ui": {"visibility": ["model"]}},  # No view may change views.
    }


UI_TOOLS = {name: _definition(name, arguments) for name, arguments in ARGUMENTS.items()}
