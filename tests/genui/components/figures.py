"""What the tests of metrics, sparklines and progress bars share."""

from genui.checks import check_view
from genui.components.examples import Example
from genui.spec import validate_spec
from tests.genui.checks.support import subject_of_example
from tests.genui.runtime.fields.support import drawn, plain


def lines_of(data, root, **options):
    """The texts of the first card in the outline, without its label."""
    card = next(block for block in drawn(data, root, **options) if block["kind"] == "card")
    return [plain(child["text"]) for child in card["children"][1:]]


def misfit_of(data, root):
    return next(block["text"] for block in drawn(data, root) if "does not fit" in block.get("text", ""))


def faults_of(data, root):
    example = Example("Figure", "", validate_spec({"root": root})["root"], data)
    return " ".join(map(str, check_view(subject_of_example(example), None).faults))
