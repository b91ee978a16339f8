"""The designer's offers, each with its mapping in sight and open to change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.http import QueryDict

from genui.designer.parameters import Parameter, parameters_of
from genui.edits import EditError, View
from genui.offers import Binding, Offer, offers_for
from studio.upstream.listing import Json
from studio.web.adjust.arguments import REQUIRED, tip_for
from studio.web.adjust.inputs import Edits, Group, Setting
from studio.web.adjust.names import field_name
from studio.web.adjust.parts import Part
from studio.web.adjust.values import Origins, as_given, untyped

_IN_SIGHT = 3


class OfferCard:
    """`part` is the component that the offer is for, if the offer is not for the whole view."""

    def __init__(self, offer: Offer, view: View, part: Part | None, posted: QueryDict) -> None:
        self.offer, self.part = offer, part
        self.error = ""
        origins = Origins.of_rows(view, part.place.source if part else None)
        self._parameters: dict[Binding, Parameter] = {
            binding: parameters_of(view.context.tools[each.edit["tool"]]).get(binding.argument, untyped())
            for each in offer.proposals
            for binding in each.mapping
        }
        self._settings = {
            binding: self._setting(f"offer:{offer.key}:{index}", binding, origins).keep(posted)
            for index, binding in enumerate(offer.mapping)
        }

    @property
    def settings(self) -> list[Setting]:
        return list(self._settings.values())

    def edits(self) -> Edits:
        """The offer's edits, with the mapping as the card shows it. Raises EditError."""
        proposals = [replace(each, mapping=list(map(self._as_set, each.mapping))) for each in self.offer.proposals]
        return replace(self.offer, proposals=proposals).edits()

    def _setting(self, name: str, binding: Binding, origins: Origins) -> Setting:
        """Where several fields could be meant, none is chosen: the wrong one would change the wrong thing."""
        parameter = self._parameters[binding]
        value = None if binding.needs_choice else {"field": binding.fields[0]} if binding.fields else binding.value
        label = f"{binding.argument} for {self.offer.label}"
        inputs = origins.inputs(name, label, value, parameter, [REQUIRED] if binding.needs_choice else [])
        hint = f"It could be {' or '.join(map(field_name, binding.fields))}." if binding.needs_choice else ""
        return Setting(inputs, caption=binding.argument, tip=tip_for(parameter), hint=hint)

    def _as_set(self, binding: Binding) -> Binding:
        origin, text = (str(each.value) for each in self._settings[binding].inputs)
        if not origin:
            raise EditError(f"Choose where {binding.argument} comes from.")
        if origin.startswith("field:"):
            return Binding(binding.argument, fields=(origin.removeprefix("field:"),))
        return Binding(
            binding.argument, value=as_given(origin, text, replace(self._parameters[binding], is_list=False))
        )


@dataclass
class OfferList(Group):
    """Its cards hold the inputs, which change nothing until an offer is taken."""

    cards: Sequence[OfferCard] = ()
    names_parts: bool = False
    """The offers are for several parts, so each card says for which."""

    template = "studio/tool/adjust/offers.html"


def offer_lists(spec: Json, view: View, parts: Sequence[Part], posted: QueryDict) -> list[OfferList]:
    """The best offers, and in a fold any others."""
    by_name = {part.name: part for part in parts if part.action is None}
    cards = [OfferCard(offer, view, by_name.get(offer.target), posted) for offer in offers_for(spec, view.context)]
    names_parts = len({card.part for card in cards} - {None}) > 1
    lists = [
        OfferList("Suggestions", (), cards=cards[:_IN_SIGHT], names_parts=names_parts),
        OfferList("More suggestions", (), is_folded=True, cards=cards[_IN_SIGHT:], names_parts=names_parts),
    ]
    return [each for each in lists if each.cards]
