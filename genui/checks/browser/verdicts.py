"""Turns what was seen into checks, with messages that say what to change."""

import re
from collections.abc import Callable, Iterable, Iterator

from genui.checks.browser.scenes import Purpose
from genui.checks.browser.shown import data_faults, outline, widget_shows_data
from genui.checks.browser.trial import Step, Trial
from genui.checks.browser.variations import LARGE_ROWS
from genui.checks.places import Place, root_of
from genui.checks.report import BROWSER_CHECKS, Check, judged, not_run
from genui.checks.static.evidence import resolve
from genui.checks.wording import quoted
from genui.spec.fields import MISSING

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


def judge(trial: Trial) -> Iterator[Check]:
    has_data = any(scene.purpose == Purpose.DATA for scene in trial.scenes)
    interruption = _interruption(trial)
    faults = {name: _messages(trial, find(trial)) for name, find in _FINDERS.items()}
    faults["data_shown"] = list(data_faults(trial)) if has_data and not (interruption or trial.is_of_widget) else []
    doubt = interruption or (None if any(faults.values()) else _untried_code(trial))
    for name in BROWSER_CHECKS:
        if faults[name]:
            yield judged(name, faults[name])
        elif doubt:
            yield not_run(name, doubt)
        elif name == "data_shown" and not has_data:
            yield not_run(name, "No sample has data to show.")
        elif name == "data_shown" and trial.is_of_widget and not widget_shows_data(trial):
            yield not_run(name, "No value of a sample was seen in the widget. It may hold its own data, so look at it.")
        elif name == "data_shown" and _untried_code(trial):
            yield not_run(name, "The custom code did not get as far as showing data.")
        else:
            yield judged(name, [])


def _interruption(trial: Trial) -> str | None:
    if any(step.handshake_fault for step in trial.steps):
        return "The view did not connect."
    if trial.run.overrun and trial.all_steps[-1].scene.purpose != Purpose.CONTRAST:
        return "The view stopped responding."
    if any(_NOT_STARTED in step.errors for step in trial.steps):
        return "A frame did not start in time. The machine may be too busy."
    return trial.run.breakdown


def _untried_code(trial: Trial) -> str | None:
    """A pass would let code be served that has never run."""
    if trial.is_of_widget and not any(step.customs for step in trial.steps):
        return "The widget never ran."
    for place in trial.customs:
        if not any(look.is_of(place) for step in trial.steps for look in step.customs):
            return f"{place} never ran: no sample leads to it without a tool call."
    return None


def _messages(trial: Trial, findings: Iterable[Finding]) -> list[str]:
    """Each fault once, with the first step that had it."""
    first: dict[str, Step] = {}
    for step, fault in findings:
        first.setdefault(fault, step)
    prefix = f"{trial.customs[0]}: " if len(trial.customs) == 1 else ""
    return [f"{prefix}On {step}, {fault}" for fault, step in first.items()]


def _handshake(trial: Trial) -> Iterator[Finding]:
    return ((step, f"the view {step.handshake_fault}.") for step in trial.steps if step.handshake_fault)


def _time_limit(trial: Trial) -> Iterator[Finding]:
    if trial.run.overrun and (step := trial.all_steps[-1]).scene.purpose != Purpose.CONTRAST:
        advice = f"Look for a loop that never ends, or for work that is too slow for {LARGE_ROWS:,} rows."
        yield step, f"the view {trial.run.overrun}. {advice}"


def _exceptions(trial: Trial) -> Iterator[Finding]:
    known = {_NOT_STARTED}
    for step in trial.steps:
        for error in step.errors:
            if error in known:
                continue
            known.add(error)
            if error.startswith(_CUSTOM_CRASH):
                reason = error.removeprefix(_CUSTOM_CRASH).removesuffix(".")
                yield step, f"the custom code failed: {reason}.{_clues(trial, step, reason)}"
            elif not error.startswith(_NOT_EXCEPTIONS):
                yield step, f"the view failed: {error}"


def _clues(trial: Trial, step: Step, reason: str) -> str:
    """The line that threw, and the shape of the data, which is what scripts most often get wrong."""
    if len(trial.customs) != 1:
        return ""
    place, clues = trial.customs[0], ""
    if number := _LINE.search(reason):
        clues = f" The line is: {place.script_line(int(number[1]))}"
    # Inside a card or a row's detail, "from" starts at that row.
    is_per_row = "/detail" in place.path or any(each.type == "cards" for each in root_of(trial.subject.spec).walk())
    data = resolve(step.scene.data, place.get("from", ""))
    if step.scene.purpose == Purpose.DATA and not is_per_row and data is not MISSING:
        clues = f" view.data is {outline(data)}.{clues}"
    return clues


def _csp(trial: Trial) -> Iterator[Finding]:
    for step in trial.steps:
        for directive, blocked in (found.groups() for found in map(_BLOCKED.match, step.errors) if found):
            is_code = blocked in ("eval", "wasm-eval")
            what = "code made from text, as by eval or new Function" if is_code else quoted(blocked or "a frame")
            advice = "Write the code out." if is_code else "A view can load only data: images, and has no network."
            yield step, f"the content security policy ({directive}) blocked {what}. {advice}"


def _blank(trial: Trial) -> Iterator[Finding]:
    for step in trial.steps:
        # A widget has no states of ours for errors and empty results, and may leave those to the chat.
        if step.action == "click" or not step.view or (trial.is_of_widget and step.scene.purpose != Purpose.DATA):
            continue
        is_drawn = step.view.text.strip() or step.view.has_graphics or not all(each.is_blank for each in step.customs)
        if not is_drawn and (step.scene.purpose == Purpose.DATA or not _is_blank_on_data(trial)):
            has_data = step.scene.purpose == Purpose.DATA
            yield step, "nothing is visible." + ("" if has_data else " Say so when there is nothing to show.")
        elif step.scene.purpose == Purpose.DATA:
            yield from ((step, fault) for place in trial.customs if (fault := _unseen(trial, step, place)))


def _is_blank_on_data(trial: Trial) -> bool:
    return trial.scenes[0].purpose == Purpose.DATA and all(look.is_blank for look in trial.steps[0].customs)


def _unseen(trial: Trial, step: Step, place: Place) -> str | None:
    looks = [look for look in step.customs if look.is_of(place)]
    name = "the component" if len(trial.customs) == 1 else str(place)
    if looks and all(look.is_blank for look in looks):
        return f"{name} is blank."
    illegible, text = "".join(look.illegible_text for look in looks), "".join(look.text for look in looks)
    if len(illegible) > len(text) * _MAX_ILLEGIBLE_SHARE:
        return (
            f"most text in {name} has nearly the colour of its background. "
            "Take both colours from the variables, such as var(--text) and var(--bg-subtle)."
        )
    return None


def _height(trial: Trial) -> Iterator[Finding]:
    for step in trial.steps:
        if any(error.startswith(_RUNAWAY) for error in step.errors):
            yield step, f"the content grows whenever its frame does. {_HEIGHT_ADVICE}"
            return
        if step.restless_heights and step.action != "click":
            yield step, f"the height keeps changing ({', '.join(map(str, step.restless_heights))} px). {_HEIGHT_ADVICE}"
            return


def _tool_calls(trial: Trial) -> Iterator[Finding]:
    for step in trial.steps:
        if step.action == "click":
            continue
        names = [found[1] for found in map(_REFUSED.match, step.errors) if found]
        names += [request.get("name") or request["method"] for request in step.requests]
        for name in names:
            yield step, f"the view called {quoted(name)} although nobody asked. {_CALL_ADVICE}"
        # Many widgets fetch their data as they start. The view asks the user first.
        for question in step.view.questions if step.view and not trial.is_of_widget else []:
            yield step, f"the view began a tool call although nobody asked: {question} {_CALL_ADVICE}"


_FINDERS: dict[str, Callable[[Trial], Iterator[Finding]]] = {
    "handshake": _handshake,
    "time_limit": _time_limit,
    "exceptions": _exceptions,
    "csp": _csp,
    "blank": _blank,
    "height": _height,
    "tool_calls": _tool_calls,
}
