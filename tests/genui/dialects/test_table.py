from genui.dialects import DIALECTS
from genui.dialects.table import table
from tests.support.needs import ROOT


def test_the_manual_has_every_loss():
    assert table() in (ROOT / "docs/dialects.md").read_text("utf-8"), "paste in: python -m genui.dialects.table"
    assert [words for each in DIALECTS.values() for words in each.losses.values() if words not in table()] == []
