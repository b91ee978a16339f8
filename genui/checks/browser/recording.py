"""What was seen in the browser, step by step."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field

from genui.checks.browser.process import Run
from genui.checks.browser.scenarios import Purpose, Scenario
from genui.checks.places import Place, customs_of
from genui.checks.subject import Json, Subject
from genui.checks.wording import quoted
from genui.spec import is_widget

_STEP_PHRASES = {
    "result": "",
    "dark": ", in the dark theme",
    "card": ", in a card 360px wide",
    "card-dark": ", in a card 360px wide, in the dark theme",
    "reopen": ", after opening the card",
    "open": ", after opening {}",
    "click": ", after a click on {}",
}


@dataclass(frozen=True)
class ViewCapture:
    """The view's output, without its title and form, and without what is inside custom components."""

    text: str
    own_text: str
    """The text without what the runtime adds to the spec's components."""
    has_graphics: bool
    misfits: list[str]
    questions: list[str]
    overflow: str | None
    """How a card breaks its bounds, if it does."""
    clipped: dict[str, list[str]]
    """The texts that are cut off, by the JSON pointer of their component."""
    dropped: list[str]
    """The pointers of the components that a card has no room for."""
    dropped_columns: dict[str, list[str]]
    """The labels of the columns that a card has no room for, by the pointer of their table."""


@dataclass(frozen=True)
class CustomCapture:
    """What the frame of a custom component or a widget showed."""

    code: Json
    data: str
    """The script's `view.data`, as JSON."""
    text: str
    illegible_text: str
    has_graphics: bool
    was_undefined: dict[str, bool]
    """For each "line:column" where the script set a textContent, whether that was undefined every time."""
    fingerprint: int

    @property
    def is_blank(self) -> bool:
        return not (self.text.strip() or self.has_graphics)

    def is_of(self, place: Place) -> bool:
        return all((self.code.get(part) or "") == place.get(part, "") for part in ("html", "css", "script"))


@dataclass
class Step:
    scenario: Scenario
    action: str
    target: str
    errors: list[str] = field(default_factory=list)
    handshake_fault: str | None = None
    view: ViewCapture | None = None
    customs: list[CustomCapture] = field(default_factory=list)
    unsettled_heights: list[int] | None = None
    requests: list[Json] = field(default_factory=list)
    stand_ins: list[Json] = field(default_factory=list)
    """The queries that a sample with other arguments answered: the "tool", and the arguments "asked" and "saved"."""

    def __str__(self) -> str:
        return self.scenario.name + _STEP_PHRASES[self.action].format(quoted(self.target))


@dataclass
class Recording:
    subject: Subject
    scenarios: Sequence[Scenario]
    run: Run
    all_steps: list[Step] = field(default_factory=list)
    screenshots: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, subject: Subject, scenarios: Sequence[Scenario], run: Run) -> "Recording":
        recording = cls(subject, scenarios, run)
        for event in run.events:
            recording._take(event)
        return recording

    def _take(self, event: Json) -> None:
        if event["type"] == "step":
            self.all_steps.append(Step(self.scenarios[event["scenario"]], event["action"], event["target"]))
        step = self.all_steps[-1]
        match event["type"]:
            case "error":
                step.errors.append(event["text"])
            case "handshake":
                step.handshake_fault = event["fault"]
            case "screenshot":
                self.screenshots[event["name"]] = base64.b64decode(event["png"])
            case "capture":
                step.view, step.customs = (
                    ViewCapture(**event["view"]),
                    [CustomCapture(**each) for each in event["customs"]],
                )
                step.unsettled_heights, step.requests = event["heights"], event["requests"]
                step.stand_ins = event["stand_ins"]

    @property
    def steps(self) -> list[Step]:
        """The steps that are judged, which leaves out those on altered data."""
        return [step for step in self.all_steps if step.scenario.purpose != Purpose.ALTERED]

    @property
    def is_of_widget(self) -> bool:
        return is_widget(self.subject.spec)

    @property
    def customs(self) -> list[Place]:
        return customs_of(self.subject.spec)

    def steps_of(self, scenario: Scenario) -> list[Step]:
        """The scenario's steps that show its result, or open a tab, a section or a row."""
        return [step for step in self.all_steps if step.scenario is scenario and step.action in ("result", "open")]

    def captures_of(self, place: Place, scenario: Scenario) -> list[CustomCapture]:
        return [capture for step in self.steps_of(scenario) for capture in step.customs if capture.is_of(place)]
