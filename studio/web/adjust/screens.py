"""What the panel shows for a draft: the whole view with its parts and suggestions, or the settings of one part."""

from collections.abc import Iterator
from functools import cached_property

from django.http import QueryDict

from genui.definitions import is_app
from genui.edits.view import WHOLE_VIEW
from genui.spec.pack import is_pack_component
from studio.web.adjust.additions import PartList, part_list
from studio.web.adjust.arguments import argument_groups
from studio.web.adjust.calls import paging_group, refresh_group, tool_settings
from studio.web.adjust.conditions import condition_group
from studio.web.adjust.drafts import Draft
from studio.web.adjust.fields import field_groups, layout_settings
from studio.web.adjust.figures import figure_settings
from studio.web.adjust.inputs import Edits, Group, Input, Setting
from studio.web.adjust.offers import OfferCard, OfferList, offer_lists
from studio.web.adjust.packs import pack_setting
from studio.web.adjust.parts import Part
from studio.web.adjust.properties import arrangement, other_settings, text_settings
from studio.web.adjust.state import control_settings, first_values_group, set_group
from studio.web.adjust.values import Origins


class Screen:
    """With no part, it is the screen of the whole view. `posted` has the values that the inputs had last."""

    def __init__(self, draft: Draft, part: Part | None, posted: QueryDict) -> None:
        self.draft, self.part, self._posted = draft, part, posted
        self.view, self.parts = draft.view, draft.parts

    @cached_property
    def groups(self) -> list[Group]:
        groups = self._groups_of(self.part) if self.part else self._groups_of_whole_view()
        return [group for group in groups if group and (group.settings or group.title)]

    @property
    def settings(self) -> list[Setting]:
        return [setting for group in self.groups for setting in group.settings]

    @property
    def can_move_up(self) -> bool:
        return self.part is not None and self.part.index > 0

    @property
    def can_move_down(self) -> bool:
        return self.part is not None and self.part.index + 1 < len(self.part.siblings)

    @property
    def advice(self) -> str:
        """What to do where the data is not known yet."""
        context = self.part.place.scope.context if self.part else self.view.context
        if self.part and self.part.type == "query":
            context = self.view.context.of_tool(self.part.node["tool"])
        if is_app(context.definition):
            return "" if self.part or self.view.places("query") else "An app shows what its queries load. Add one."
        if context.sources is None:
            return f"Fields and charts can be set once {context.definition.get('name', 'the tool')} has a sample."
        return ""

    def offer_card(self, key: str) -> OfferCard | None:
        cards = (card for group in self.groups if isinstance(group, OfferList) for card in group.cards)
        return next((card for card in cards if card.offer.key == key), None)

    @property
    def additions(self) -> PartList | None:
        return next((group for group in self.groups if isinstance(group, PartList)), None)

    def _groups_of_whole_view(self) -> Iterator[Group | None]:
        view, context = self.view, self.view.context

        def change(key: str, value: object) -> Edits:
            return [{"op": "set_property", "target": WHOLE_VIEW, "property": key, "value": value}]

        title = Input("view:title", "Title", view.title or "", placeholder="Automatic")
        yield Group("", [Setting([title], lambda text: change("title", text.strip() or None))])
        yield from offer_lists(self.draft.spec, view, self.parts, self._posted)
        yield part_list(view, self.parts, None, self._posted)
        if context.can_run_again or view.more:
            yield paging_group(context, view.more, lambda more: change("more", more))
        yield first_values_group(view)

    def _groups_of(self, part: Part) -> Iterator[Group | None]:
        view, place = self.view, part.place
        origins = Origins.at(view, place) if part.action is None else Origins.of_rows(view, place.source)
        main = [*text_settings(part), *tool_settings(view, part)]
        if is_pack_component(part.node):
            main.append(pack_setting(part))
        if part.type == "control":
            main += control_settings(view, part)
        if part.action is None:
            main += [*layout_settings(view, part), *figure_settings(view, part), *other_settings(view, part)]
            main += arrangement(part, self.parts)
        yield Group("", main)
        yield from argument_groups(part, origins)
        if part.action is None:
            yield from field_groups(view, part, self._posted.getlist("row"))
            yield part_list(view, self.parts, part, self._posted)
        if part.has("refresh"):
            yield refresh_group(view, part, [each for each in self.parts if each.type == "query"])
        if part.has("more"):
            answers = view.context.of_tool(part.node["tool"])
            yield paging_group(answers, part.node.get("more"), lambda more: part.change(more=more))
        if part.has("set"):
            yield set_group(view, part, origins)
        if part.has("where") and (place.source is None or place.source.is_rows):
            yield condition_group(part, "where", Origins.of_rows(view, place.source))
        yield condition_group(part, "when", origins)
