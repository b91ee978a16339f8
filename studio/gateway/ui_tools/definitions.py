"""The arguments of each `_ui_*` tool. The docstrings below are published as the tools' descriptions."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, StringConstraints
from pydantic.alias_generators import to_camel

from studio.actions.generations import MAX_INSTRUCTION_LENGTH
from studio.upstream.listing import Json


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, alias_generator=to_camel, use_attribute_docstrings=True)

    is_read_only: ClassVar[bool] = False


class AboutTool(Arguments):
    tool_name: str
    """The tool whose view is meant."""


class Refine(AboutTool):
    """Changes how a tool's results are shown, as the user asks. The present view serves until a new one is live."""

    feedback: Annotated[
        str,
        StringConstraints(
            strip_whitespace=True, min_length=1, max_length=MAX_INSTRUCTION_LENGTH, pattern=r"^[^\x00]*$"
        ),
    ]
    """What should change, in plain words, such as "chart revenue by week"."""


class Regenerate(AboutTool):
    """Has the model write the latest version of a tool's view again, bypassing the cache."""

    clear_refinements: bool = False
    """Starts over, without the changes that were asked for so far. They stay in the history."""


class List(Arguments):
    """Lists the tools, with the view that each has now and whether a new one is on its way."""

    is_read_only = True


class Inspect(AboutTool):
    """Describes a tool's view: its spec, the changes asked for so far, its checks, and how the last request went."""

    is_read_only = True


class RefreshTools(Arguments):
    """Asks the servers behind this endpoint for their tools again, and says what changed."""


ARGUMENTS: dict[str, type[Arguments]] = {
    "_ui_refine": Refine,
    "_ui_regenerate": Regenerate,
    "_ui_list": List,
    "_ui_inspect": Inspect,
    "_ui_refresh_tools": RefreshTools,
}


def _definition(name: str, arguments: type[Arguments]) -> Json:
    schema = arguments.model_json_schema()
    del schema["title"]
    for each in schema["properties"].values():
        each.pop("pattern", None)  # Some model APIs refuse a schema with a pattern.
    return {
        "name": name,
        "description": schema.pop("description"),
        "inputSchema": schema,
        "annotations": {"readOnlyHint": arguments.is_read_only, "destructiveHint": False},
        "_meta": {"ui": {"visibility": ["model"]}},  # No view may change views.
    }


UI_TOOLS = {name: _definition(name, arguments) for name, arguments in ARGUMENTS.items()}
