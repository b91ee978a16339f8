"""Finds the tools that a view's rows can feed, and offers them as typed edits. No model is asked, and no tool runs."""

from genui.offers.designing import design_view, may_be_opened_by
from genui.offers.feeds import Binding
from genui.offers.listing import describe_feeds, offers_for
from genui.offers.offer import Offer

__all__ = ["Binding", "Offer", "describe_feeds", "design_view", "may_be_opened_by", "offers_for"]
