"""The base classes of a component's declaration.

A declaration is a pydantic model whose fields are the component's properties. Its docstring and those of its fields
are published, in prompts and in the docs. Its class variables tell the shared code how to treat the component.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from pydantic import Field

from genui.components.examples import Example
from genui.components.properties import Child, Conditions, FieldName, Label, Model, Pointer

Category = Literal["layout", "content", "data"]
Properties = Mapping[str, Any]


class Node(Model):
    type: str
    when: Conditions | None = None
    """Shows the component only if this holds."""

    category: ClassVar[Category] = "data"
    rank: ClassVar[int] = 500
    """The catalog is ordered by category, then rank, then name."""
    examples: ClassVar[Sequence[Example]] = ()
    """At least one. The gallery shows them all, and the catalog page shows the first."""
    is_whole_view: ClassVar[bool] = False
    """The component can only be a spec's root, and the catalog leaves it out."""
    shows_data: ClassVar[bool] = True
    """The component shows data by itself, without a {{field}} or a child."""
    repeats_per_row: ClassVar[bool] = False
    """The component is drawn once for each row, so its title and children are bound to that row."""
    shows_one_record: ClassVar[bool] = False
    """The component's actions are for its one record, rather than for each of its rows."""

    template_properties: ClassVar[tuple[str, ...]] = ("title", "text")
    """The properties in which the renderer fills in {{field}}."""
    nested_properties: ClassVar[tuple[str, ...]] = ("children", "actions", "show")
    """The properties that hold other components, tabs or actions."""
    code_properties: ClassVar[tuple[str, ...]] = ()
    """The properties that hold HTML, CSS or JavaScript. A component with any counts as custom code."""
    columns_property: ClassVar[str] = ""
    """The property of type `Columns`, if any. The column edits and the studio's controls then work on it."""
    chooses_fields: ClassVar[bool] = False
    """With its `columns_property` left out, the component chooses a few fields by their roles, rather than show all."""
    prunable: ClassVar[tuple[str, ...]] = ("fields[]", "actions[]", "children[]", "title", "show", "actions")
    """What may be dropped, in this order, when it no longer fits the tool. "name[]" stands for each item of a list."""
    openers: ClassVar[Mapping[str, str]] = {}
    """For each property that hides content, the CSS selector of what the browser check clicks to reveal it."""

    losses: ClassVar[Mapping[str, str]] = {}
    """What is shown instead, by dialect: "openai", "a2ui", "remote-dom", or "outline" for both of the last two."""
    noun: ClassVar[str] = ""
    """What a summary of changes calls the component, if its type does not read well after "a"."""
    property_nouns: ClassVar[Mapping[str, str]] = {}
    """What a summary of changes calls a property, if its name does not read well."""
    only_arranges: ClassVar[bool] = False
    """The component draws nothing but its children, so a summary of changes does not mention it."""
    is_named_by_label: ClassVar[bool] = True
    """Edits tell several components of this type apart by their title, label or text, rather than by a number."""

    @classmethod
    def describe(cls, node: Properties, name: str, quote: Callable[[Any], str]) -> str:
        """The end of the sentence "Adds a ...". `name` is the noun with its label, and `quote` formats a value."""
        if tools := node.get("tool") or node.get("tools"):
            return f"{name}, which calls {quote(tools)}"
        if states := list(node.get("set", {})):
            return f"{name}, which sets the state {quote(states)}"
        return f"{name}, which opens {quote(node['url'])}" if node.get("url") else name

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        """The fields that the component shows other than as columns. `measures` are the quantities in its data."""
        return []

    @classmethod
    def defaults_to_all_fields(cls, node: Properties) -> bool:
        """Whether the component shows every field when its `columns_property` is left out."""
        return True


Declaration = type[Node]


class ContentNode(Node):
    """A component that shows what the spec says, such as a heading."""

    category = "content"
    shows_data = False


class Container(Node):
    """A component that arranges its children."""

    children: list[Child] = Field(min_length=1)
    """What it holds."""

    category = "layout"
    shows_data = False


class DataNode(Node):
    """A component that shows a part of the result's data, under an optional title."""

    source: Pointer | None = Field(None, alias="from")
    """Where its data is."""
    title: Label | None = None
    """Its heading."""
    where: Conditions | None = None
    """Keeps only the rows for which this holds."""


class OneField(DataNode):
    """A component that shows one field of a record in one format."""

    field: FieldName
    """The field to show."""

    @classmethod
    def fields_drawn(cls, node: Properties, measures: Sequence[str]) -> list[str]:
        return [node["field"]]
