"""Lists every edit, and reads and applies a list of edits."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from genui.edits.base import Edit, Step
from genui.edits.buttons import AddChatButton, AddLinkButton, AddPickButton, AddToolButton, RemoveButton, RenameButton
from genui.edits.calls import AddPaging, RemovePaging, SetRefresh
from genui.edits.columns import AddColumns, HideColumns, MoveColumn, ShowOnlyColumns
from genui.edits.conditions import KeepAllRows, KeepRows, ShowAlways, ShowWhen
from genui.edits.context import Context, Json
from genui.edits.errors import EditError, unknown_name_error
from genui.edits.general import Insert, Replace, SetProperty
from genui.edits.layout import AddText, Move, PutInSection, PutInTabs, PutSideBySide, Remove, RenameView, Retitle
from genui.edits.rows import AddPart, ReverseOrder, ShowAs, SortRows
from genui.edits.scoping import scope_for
from genui.edits.settings import ColorState, FormatColumn, RenameColumn, SetCurrency
from genui.edits.view import View
from genui.packs import require_available
from genui.spec import SpecError, has_custom_code, is_widget, validate_spec
from genui.spec.catalog import COMPONENTS, classes_in, optional_module

StepT = TypeVar("StepT", bound=Step)


def by_op(*kinds: type[StepT]) -> dict[str, type[StepT]]:
    return {get_args(kind.model_fields["op"].annotation)[0]: kind for kind in kinds}


GENERAL_EDITS: dict[str, type[Edit]] = by_op(Insert, Replace, SetProperty)


@cache
def all_edits() -> Mapping[str, type[Edit]]:
    """The shared edits and those in the components' `edits.py`, by op, in the order that a prompt lists them."""
    ranked: list[type[Edit]] = [ShowAs, AddPart, *_own_edits()]
    return {
        **by_op(RenameView, Retitle, AddText),
        **by_op(HideColumns, ShowOnlyColumns, AddColumns, MoveColumn, RenameColumn, FormatColumn, SetCurrency),
        **by_op(ColorState, SortRows, ReverseOrder, KeepRows, KeepAllRows, AddPaging, RemovePaging),
        **by_op(*sorted(ranked, key=lambda edit: edit.rank)),
        **by_op(AddToolButton, AddLinkButton, AddChatButton, AddPickButton, RenameButton, RemoveButton),
        **by_op(SetRefresh, ShowWhen, ShowAlways),
        **by_op(Remove, Move, PutInTabs, PutInSection, PutSideBySide),
        **GENERAL_EDITS,
    }


def _own_edits() -> Iterator[type[Edit]]:
    """The edits in the components' `edits.py`. A class without an op of its own is only a base class."""
    for module in filter(None, (optional_module(name, "edits") for name in COMPONENTS)):
        for step in classes_in(module, Step):
            if issubclass(step, Edit) and get_args(step.model_fields["op"].annotation):
                yield step


def read_step(value: object, kinds: Mapping[str, type[StepT]]) -> StepT:
    """Parses one JSON object as the step that its "op" names. Raises EditError."""
    if not isinstance(value, dict) or not isinstance(value.get("op"), str):
        raise EditError('An edit is an object with an "op".')
    if value["op"] not in kinds:
        raise unknown_name_error("edit", value["op"], kinds)
    try:
        return kinds[value["op"]].model_validate({key: each for key, each in value.items() if each is not None})
    except ValidationError as error:
        raise EditError(" ".join(_explain(details, value["op"]) for details in error.errors())) from None


def apply_edits(spec: Mapping[str, Any], edits: Sequence[Edit | Json], context: Context) -> Json:
    """Returns a new, valid spec. If any edit fails, it raises EditError and makes none of them."""
    view = View(spec, context)
    for edit in edits:
        step = edit if isinstance(edit, Edit) else read_step(edit, all_edits())
        step.apply(view.within(scope_for(step, view)) if step.is_about_data else view)
        view.settle()
    try:
        edited = validate_spec(view.to_spec())
        require_available(edited, context.packs, before=spec)
    except SpecError as error:
        raise EditError(f"That would not be a valid view. {error}") from None
    if is_widget(edited) and edited["root"] != spec["root"]:
        raise EditError("An edit cannot make or change a widget. Import one, or use the catalog's components.")
    if has_custom_code(edited) and not context.allows_custom:
        raise EditError("This team does not allow custom code. Use the catalog's other components.")
    return edited


def _explain(error: ErrorDetails, op: str) -> str:
    name = ".".join(map(str, error["loc"]))
    if error["type"] == "missing":
        return f'{op} needs "{name}".'
    if error["type"] == "extra_forbidden":
        return f'{op} has no "{name}".'
    return f'"{name}" of {op}: {error["msg"].removesuffix(".")}.'
