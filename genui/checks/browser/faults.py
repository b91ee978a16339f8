"""Turns what was seen into checks, with messages that say what to change."""

import re
from collections.abc import Callable, Iterable, Iterator

from genui.checks.browser.data_shown import data_faults, describe_shape, widget_shows_data
from genui.checks.browser.recording import Recording, Step
from genui.checks.browser.scenarios import Purpose
from genui.checks.browser.variations import LARGE_ROWS
from genui.checks.places import Place
from genui.checks.report import BROWSER_CHECKS, Check, judged, not_run
from genui.checks.static.values import resolve
from genui.checks.wording import quoted
from genui.lookup import MISSING

Finding = tuple[Step, str]

# What the runtime and the probe log.
_BLOCKED = re.compile(r"blocked by (\S+): (.*)")
_REFUSED = re.compile(r"refused a call to “(.*?)” from custom code\. (.*)")
_RUNAWAY = "custom code has a height that never settles"
_NOT_EXCEPTIONS = ("blocked by ", "refused a call ", _RUNAWAY, "custom code broke the Content Security Policy")
_CUSTOM_CRASH = "custom code failed. "
_NOT_STARTED = f"{_CUSTOM_CRASH}The host did not let its frame start."
_LINE = re.compile(r"\(line (\d+) of the script\)")

_HEIGHT_ADVICE = "Let the content decide the height: use no vh units or window sizes, and do not keep changing it."
_CALL_ADVICE = "Call a tool only from a click or key handler. The result to show is already in view.data."
_MAX_ILLEGIBLE_SHARE = 0.5


def judge(recording: Recording) -> Iterator[Check]:
    has_data = any(scenario.purpose == Purpose.DATA for scenario in recording.scenarios)
    interruption = _interruption(recording)
    faults = {name: _messages(recording, find(recording)) for name, find in _FINDERS.items()}
    faults["data_shown"] = (
        list(data_faults(recording)) if has_data and not (interruption or recording.is_of_widget) else []
    )
    why_not_run = interruption or (None if any(faults.values()) else _untried_code(recording))
    for name in BROWSER_CHECKS:
        if faults[name]:
            yield judged(name, faults[name])
        elif why_not_run:
            yield not_run(name, why_not_run)
        elif name == "data_shown" and not has_data:
            yield not_run(name, "No sample has data to show.")
        elif name == "data_shown" and recording.is_of_widget and not widget_shows_data(recording):
            yield not_run(name, "No value of a sample was seen in the widget. It may hold its own data, so look at it.")
        elif name == "data_shown" and _untried_code(recording):
            yield not_run(name, "The custom code did not get as far as showing data.")
        else:
            yield judged(name, [])


def _interruption(recording: Recording) -> str | None:
    if any(step.handshake_fault for step in recording.steps):
        return "The view did not connect."
    if recording.run.overrun and recording.all_steps[-1].scenario.purpose != Purpose.ALTERED:
        return "The view stopped responding."
    if any(_NOT_STARTED in step.errors for step in recording.steps):
        return "A frame did not start in time. The machine may be too busy."
    return recording.run.breakdown


def _untried_code(recording: Recording) -> str | None:
    """Says which code never ran, if any. Passing such a view would let untried code be served."""
    if recording.is_of_widget and not any(step.customs for step in recording.steps):
        return "The widget never ran."
    for place in recording.customs:
        if not any(capture.is_of(place) for step in recording.steps for capture in step.customs):
            return f"{place} never ran: no sample leads to it without a tool call."
    return None


def _messages(recording: Recording, findings: Iterable[Finding]) -> list[str]:
    """One message for each distinct fault, naming the first step at which the fault occurred."""
    first: dict[str, Step] = {}
    for step, fault in findings:
        first.setdefault(fault, step)
    prefix = f"{recording.customs[0]}: " if len(recording.customs) == 1 else ""
    return [f"{prefix}On {step}, {fault}" for fault, step in first.items()]


def _handshake(recording: Recording) -> Iterator[Finding]:
    return ((step, f"the view {step.handshake_fault}.") for step in recording.steps if step.handshake_fault)


def _time_limit(recording: Recording) -> Iterator[Finding]:
    if recording.run.overrun and (step := recording.all_steps[-1]).scenario.purpose != Purpose.ALTERED:
        advice = f"Look for a loop that never ends, or for work that is too slow for {LARGE_ROWS:,} rows."
        yield step, f"the view {recording.run.overrun}. {advice}"


def _exceptions(recording: Recording) -> Iterator[Finding]:
    known = {_NOT_STARTED}
    for step in recording.steps:
        for error in step.errors:
            if error in known:
                continue
            known.add(error)
            if error.startswith(_CUSTOM_CRASH):
                reason = error.removeprefix(_CUSTOM_CRASH).removesuffix(".")
                yield step, f"the custom code failed: {reason}.{_clues(recording, step, reason)}"
            elif not error.startswith(_NOT_EXCEPTIONS):
                yield step, f"the view failed: {error}"


def _clues(recording: Recording, step: Step, reason: str) -> str:
    """The line that threw, and the shape of the data, which is what scripts most often get wrong."""
    if len(recording.customs) != 1:
        return ""
    place, clues = recording.customs[0], ""
    if number := _LINE.search(reason):
        clues = f" The line is: {place.script_line(int(number[1]))}"
    # Inside a card, a row's detail or an answer, "from" does not start at the result.
    has_own_data = place.is_repeated or any(inner.holder in ("detail", "show") for inner, _ in place.steps_outward())
    data = resolve(step.scenario.data, place.get("from", ""))
    if step.scenario.purpose == Purpose.DATA and not has_own_data and data not in (MISSING, None):
        clues = f" view.data is {describe_shape(data)}.{clues}"
    return clues


def _csp(recording: Recording) -> Iterator[Finding]:
    for step in recording.steps:
        for directive, blocked in (found.groups() for found in map(_BLOCKED.match, step.errors) if found):
            is_code = blocked in ("eval", "wasm-eval")
            what = "code made from text, as by eval or new Function" if is_code else quoted(blocked or "a frame")
            advice = "Write the code out." if is_code else "A view can load only data: images, and has no network."
            yield step, f"the content security policy ({directive}) blocked {what}. {advice}"


def _blank(recording: Recording) -> Iterator[Finding]:
    for step in recording.steps:
        # A widget has no states of ours for errors and empty results, and may leave those to the chat.
        if (
            step.action == "click"
            or not step.view
            or (recording.is_of_widget and step.scenario.purpose != Purpose.DATA)
        ):
            continue
        is_drawn = step.view.text.strip() or step.view.has_graphics or not all(each.is_blank for each in step.customs)
        if not is_drawn and (step.scenario.purpose == Purpose.DATA or not _is_blank_on_data(recording)):
            has_data = step.scenario.purpose == Purpose.DATA
            yield step, "nothing is visible." + ("" if has_data else " Say so when there is nothing to show.")
        elif step.scenario.purpose == Purpose.DATA:
            yield from (
                (step, fault) for place in recording.customs if (fault := _visibility_fault(recording, step, place))
            )


def _is_blank_on_data(recording: Recording) -> bool:
    return recording.scenarios[0].purpose == Purpose.DATA and all(
        capture.is_blank for capture in recording.steps[0].customs
    )


def _visibility_fault(recording: Recording, step: Step, place: Place) -> str | None:
    captures = [capture for capture in step.customs if capture.is_of(place)]
    name = "the component" if len(recording.customs) == 1 else str(place)
    if captures and all(capture.is_blank for capture in captures):
        return f"{name} is blank."
    illegible, text = (
        "".join(capture.illegible_text for capture in captures),
        "".join(capture.text for capture in captures),
    )
    if len(illegible) > len(text) * _MAX_ILLEGIBLE_SHARE:
        return (
            f"most text in {name} has nearly the colour of its background. "
            "Take both colours from the variables, such as var(--text) and var(--bg-subtle)."
        )
    return None


def _height(recording: Recording) -> Iterator[Finding]:
    for step in recording.steps:
        if any(error.startswith(_RUNAWAY) for error in step.errors):
            yield step, f"the content grows whenever its frame does. {_HEIGHT_ADVICE}"
            return
        # A card rightly grows to show a whole question, which is judged as a tool call.
        if step.view and step.view.overflow and not step.view.questions:
            yield step, f"the card does not fit: it is {step.view.overflow}. Show less side by side, or shorter texts."
            return
        if step.unsettled_heights and step.action != "click":
            yield (
                step,
                f"the height keeps changing ({', '.join(map(str, step.unsettled_heights))} px). {_HEIGHT_ADVICE}",
            )
            return


def _tool_calls(recording: Recording) -> Iterator[Finding]:
    for step in recording.steps:
        if step.action == "click":
            continue
        names = [found[1] for found in map(_REFUSED.match, step.errors) if found]
        names += [request.get("name") or request["method"] for request in step.requests]
        for name in names:
            yield step, f"the view called {quoted(name)} although nobody asked. {_CALL_ADVICE}"
        # Many widgets fetch their data as they start. The view asks the user first.
        for question in step.view.questions if step.view and not recording.is_of_widget else []:
            yield step, f"the view began a tool call although nobody asked: {question} {_CALL_ADVICE}"


_FINDERS: dict[str, Callable[[Recording], Iterator[Finding]]] = {
    "handshake": _handshake,
    "time_limit": _time_limit,
    "exceptions": _exceptions,
    "csp": _csp,
    "blank": _blank,
    "height": _height,
    "tool_calls": _tool_calls,
}
