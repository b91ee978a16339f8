from collections.abc import Iterator

from genui.checks.places import Place
from genui.checks.wording import quoted
from genui.spec.code import code_of
from genui.widgets.origins import is_declared, origin_of


def url_faults(place: Place) -> Iterator[str]:
    """A widget's libraries often hold network code that never runs, so only what it loads is judged."""
    for subject, url in code_of(place.node).loads():
        if (origin := origin_of(url)) is None:
            yield f"{place}: {subject} would load {quoted(url)}. A widget can load only from a whole https:// address."
        elif not is_declared(origin, place.get("domains", [])):
            yield f'{place}: {subject} would load {quoted(url)}. Declare {origin} among the widget\'s "domains".'
