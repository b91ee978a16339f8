"""One exchange with the page: applies what the user did to the draft, and gives the screen to show next."""

import json
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from genui.checks import check_view
from genui.edits import EditError
from genui.spec import is_widget, spec_digest
from studio.queries.authoring import TeamContext
from studio.queries.tools import spec_of
from studio.web.adjust.drafts import Draft
from studio.web.adjust.inputs import Edits
from studio.web.adjust.parts import Part
from studio.web.adjust.screens import Screen
from studio.web.adjust.wording import in_controls_words, pointer_in
from studio.web.workbench import Workbench


@dataclass(frozen=True)
class Problem:
    """A fault that a check finds in the draft. It stops the save, but not further changes."""

    part: Part | None
    message: str

    def __str__(self) -> str:
        return f"{self.part}: {self.message}" if self.part else self.message


class Panel:
    """The page posts "part", the key of the part on screen, the values of that screen's inputs, and a button's "do"."""

    def __init__(self, bench: Workbench, posted: QueryDict) -> None:
        self._tool, self._saved = bench.tool, spec_of(bench.version)
        self._team = TeamContext(bench.visit.team)
        self._posted = posted
        draft = Draft(bench.spec, self._team.edit_context(bench.tool))
        self.screen = Screen(draft, draft.part_with(posted.get("part", "")), posted)
        self.is_widget = is_widget(bench.spec)
        self.refusal = ""
        """Why a button did nothing."""
        self.news = ""
        """What a button did, for a screen reader."""

    @property
    def draft(self) -> Draft:
        return self.screen.draft

    @cached_property
    def draft_text(self) -> str:
        """The draft as JSON. It is empty while the draft equals the saved version."""
        is_same = spec_digest(self.draft.spec) == spec_digest(self._saved)
        return "" if is_same else json.dumps(self.draft.spec, ensure_ascii=False)

    @cached_property
    def problems(self) -> list[Problem]:
        if not self.draft_text:
            return []
        faults = check_view(self._team.subject(self._tool, self.draft.spec, stored=self._saved), browser=None).faults
        return [Problem(self.draft.part_at(pointer_in(fault)), self.in_words(fault)) for fault in faults]

    @property
    def refused_settings(self) -> list[str]:
        return [f"{each.caption or each.inputs[0].label}: {each.error}" for each in self.screen.settings if each.error]

    def in_words(self, message: object) -> str:
        return in_controls_words(str(message), self.draft.own_names)

    def follow_inputs(self) -> None:
        """Makes the edits of each changed setting in turn, so that one which is refused does not hold up the others."""
        errors: dict[str, str] = {}
        done: set[str] = set()
        while changed := [
            each for each in self.screen.settings if each.name not in done and each.is_changed_in(self._posted)
        ]:
            done.add((setting := changed[0]).name)
            try:
                if edits := setting.edits(*setting.values_in(self._posted)):
                    self._edit(edits)
            except EditError as error:
                errors[setting.name] = self.in_words(error)
        for setting in self.screen.settings:
            if setting.name in errors:
                setting.refuse(self._posted, errors[setting.name])

    def follow_button(self) -> None:
        verb, _, rest = self._posted.get("do", "").partition(" ")
        draft, part = self.draft, self.screen.part
        try:
            if verb == "select":
                self.screen = Screen(draft, draft.part_with(rest), QueryDict())
            elif verb == "add":
                self._add()
            elif verb == "take":
                self._take(rest)
            elif verb == "move" and part:
                self._edit(part.move(draft.view, -1 if rest == "up" else 1))
                self.news = f"Moved {rest}."
            elif verb == "remove" and part:
                self.screen = Screen(draft.edited(part.remove()), None, QueryDict())
                self.news = f"Removed: {part}."
        except EditError as error:
            self.refusal = self.in_words(error)

    def _add(self) -> None:
        additions = self.screen.additions
        if not (additions and additions.chosen):
            raise EditError("Choose what to add.")
        try:
            edited = self.draft.edited(additions.edits())
        except EditError as error:
            additions.error = self.in_words(error)
        else:
            self.screen = Screen(edited, edited.newest(additions.chosen.type, self.draft), QueryDict())
            self.news = f"Added: {additions.chosen.noun}."

    def _take(self, key: str) -> None:
        if (card := self.screen.offer_card(key)) is None:
            raise EditError("That suggestion no longer applies.")
        try:
            self._edit(card.edits())
        except EditError as error:
            card.error = self.in_words(error)
        else:
            self.news = f"Done: {card.offer.label}."

    def _edit(self, edits: Edits) -> None:
        edited = self.draft.edited(edits)
        self.screen = Screen(edited, edited.successor_of(self.screen.part, self.draft), self._posted)
