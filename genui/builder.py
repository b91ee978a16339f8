"""The builder tools, with which a chat model shows data of its own. `runtime/builder/` draws them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from genui.dialects.view import BUILDER, Json, ToolView

MAX_ROWS = 5000
MAX_PROBLEMS = 10

Label = Annotated[str, Field(min_length=1, max_length=200)]
Title = Annotated[str, Field(max_length=200)]
Rows = Annotated[list[dict[str, Any]], Field(max_length=MAX_ROWS)]


class _Arguments(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, use_attribute_docstrings=True, defer_build=True)


class _Builder(_Arguments):
    heading: ClassVar[str]

    def summary(self) -> str:
        """The text of the result, which tells the model what the user sees."""
        raise NotImplementedError


class ProductCard(_Builder):
    """Shows the user a product, with a button that asks you to add it to their cart."""

    heading = "Show a product"
    product_name: Label
    price: Label
    """With its currency, such as "$19.99"."""
    image_url: Annotated[str, Field(max_length=1_000_000)] | None = None
    """A picture's address."""
    in_stock: bool | None = None
    """True if left out. Out of stock, it cannot be added to the cart."""

    def summary(self) -> str:
        stock = "out of stock" if self.in_stock is False else "in stock"
        return f"The user sees a card for {self.product_name} at {self.price}, {stock}."


class FormField(_Arguments):
    name: Label
    """The key of its value in the answer."""
    label: Label
    type: Literal["text", "email", "number", "textarea"] | None = None
    required: bool | None = None


class Form(_Builder):
    """Shows the user a form. What they submit comes to you as their next message."""

    heading = "Show a form"
    title: Title | None = None
    fields: Annotated[list[FormField], Field(min_length=1, max_length=50)]
    submit_label: Title | None = None

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        _require_distinct("fields have the name", (field.name for field in self.fields))
        return self

    def summary(self) -> str:
        labels = ", ".join(field.label for field in self.fields)
        return f"The user sees a form that asks for: {labels}. Wait for their answer."


class TableColumn(_Arguments):
    key: Label
    """The key of its value in each row."""
    label: Label


class DataTable(_Builder):
    """Shows the user rows of data as a table."""

    heading = "Show a table"
    title: Title | None = None
    columns: Annotated[list[TableColumn], Field(min_length=1, max_length=100)]
    data: Rows
    """An object for each row."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        keys = [column.key for column in self.columns]
        _require_distinct("columns have the key", keys)
        if not any(key in row for row in self.data for key in keys):
            _require_keys(self.data, keys)
        return self

    def summary(self) -> str:
        return f"The user sees a table of {', '.join(each.label for each in self.columns)}. Rows: {len(self.data)}."


class Chart(_Builder):
    """Shows the user rows of data as a chart. What you leave out is chosen from the data."""

    heading = "Show a chart"
    title: Title | None = None
    type: Literal["line", "area", "bar", "scatter", "donut", "pie"] | None = None
    x: Label | None = None
    """The key of the dates or categories."""
    y: Annotated[list[Label], Field(min_length=1, max_length=8)] | None = None
    """The keys of the numbers."""
    group: Label | None = None
    """Draws a series for each value of this key."""
    data: Annotated[Rows, Field(min_length=1)]
    """An object for each row."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        _require_keys(self.data, filter(None, [self.x, *(self.y or ()), self.group]))
        return self

    def summary(self) -> str:
        return f"The user sees the data as a chart, or as its figures where none can be drawn. Rows: {len(self.data)}."


_BUILDERS: dict[str, type[_Builder]] = {
    "createProductCard": ProductCard,
    "createForm": Form,
    "createDataTable": DataTable,
    "createChart": Chart,
}


class _PlainSchema(GenerateJsonSchema):
    """Several model providers refuse references and unions, so an optional argument is just not required."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def builder_views(image_domains: Sequence[str] = (), accent: str = "") -> dict[str, ToolView]:
    """The view of each builder tool, by the tool's name. A view holds its tool's definition."""
    return {
        name: ToolView(
            {"root": {"type": BUILDER, "tool": name}},
            _definition(name),
            accent=accent,
            image_domains=image_domains if builder is ProductCard else (),
        )
        for name, builder in _BUILDERS.items()
    }


def build(name: str, arguments: Mapping[str, Any]) -> Json:
    """Runs a builder tool. The result's structured content is the validated arguments, which the view draws."""
    try:
        built = _BUILDERS[name].model_validate(arguments)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, each['loc'])) or 'arguments'}: {each['msg'].removeprefix('Value error, ')}."
            for each in error.errors()[:MAX_PROBLEMS]
        )
        return {"content": [{"type": "text", "text": "\n".join(["Nothing was shown.", *faults])}], "isError": True}
    shown = built.model_dump(by_alias=True, exclude_none=True)
    return {"content": [{"type": "text", "text": built.summary()}], "structuredContent": shown}


@cache
def _definition(name: str) -> Json:
    schema = _BUILDERS[name].model_json_schema(schema_generator=_PlainSchema)
    known = schema.pop("$defs", {})
    for member in schema["properties"].values():
        if reference := member.get("items", {}).get("$ref"):
            member["items"] = {
                key: value for key, value in known[reference.rpartition("/")[2]].items() if key != "title"
            }
    del schema["title"]
    return {
        "name": name,
        "title": _BUILDERS[name].heading,
        "description": schema.pop("description"),
        "inputSchema": schema,
        "annotations": {"readOnlyHint": True, "destructiveHint": False, "openWorldHint": False},
    }


def _require_distinct(what: str, names: Iterable[str]) -> None:
    [(name, count)] = Counter(names).most_common(1)
    if count > 1:
        raise ValueError(f'{count} {what} "{name}"')


def _require_keys(rows: Sequence[Mapping[str, Any]], keys: Iterable[str]) -> None:
    for key in keys:
        if rows and not any(key in row for row in rows):
            raise ValueError(f'No row has the key "{key}". The first has: {", ".join(list(rows[0])[:20])}')
