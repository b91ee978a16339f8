"""Follows a spec's pointers into data, and advises on a pointer or a field that leads to nothing."""

import re
from typing import Any

from genui.checks.static.expect import MisfitError, advice_on_lists, describe
from genui.checks.static.values import InconclusiveError, pointers_in, records_in, resolve
from genui.checks.wording import alternatives, quoted
from genui.lookup import MISSING


def pointed_to(data: Any, pointer: str) -> Any:
    if (found := resolve(data, pointer)) is not MISSING:
        return found
    if data == []:
        raise InconclusiveError
    if isinstance(data, dict):
        advice = alternatives(pointer, pointers_in(data), "pointers")
    else:
        advice = f'The data itself is {describe(data)}: leave "from" out to use it.'
    raise MisfitError(f'There is nothing at "from": {quoted(pointer)}. {advice}')


def expect_cursor(data: Any, pointer: str) -> None:
    if (found := resolve(data, pointer)) is MISSING:
        raise MisfitError(
            f'There is no cursor at "from": {quoted(pointer)}. {alternatives(pointer, pointers_in(data), "pointers")} '
            "If the tool leaves the cursor out on the last page, save a sample that has a next page."
        )
    if isinstance(found, list):
        raise MisfitError(f'"from" must point to the next page\'s cursor, and {quoted(pointer)} is {describe(found)}.')


def advice_on_field(field: str, rows: list[Any]) -> str:
    records = [row for row in rows if isinstance(row, dict)]
    if not records:
        advice = ' Use "cards", a "table" or a "metric" for rows.' if isinstance(rows[0], list) else ""
        return f"A field needs one record, and the data here is {describe(rows[0])}.{advice}"
    ending = "/" + re.split(r"[./]", field)[-1]
    if nested := [pointer for record in records for pointer in pointers_in(record) if pointer.endswith(ending)]:
        return f"Write the pointer {quoted(nested[0])}."
    advice = alternatives(field, (key for record in records for key in record), "fields")
    return advice + (advice_on_lists(records[0]) if _holds_rows_with(records[0], field) else "")


def _holds_rows_with(record: dict[str, Any], field: str) -> bool:
    return any(field in inner for inner in records_in(list(record.values())))
