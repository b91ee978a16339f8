"""Checks that a spec gives its pack components the properties that they declare."""

from genui.checks.report import Check, judged, not_run
from genui.checks.subject import Subject
from genui.checks.wording import listed
from genui.packs import missing_components
from genui.packs.fallbacks import fallback_for
from genui.packs.usage import pack_nodes_in
from genui.spec import SpecError


def check_packs(subject: Subject) -> Check:
    """The check is "not run" rather than failed if a pack was withdrawn, since the view still works without it."""
    faults = []
    for path, node in pack_nodes_in(subject.spec):
        try:
            if node["type"] in subject.packs:
                fallback_for(node, subject.packs[node["type"]])
        except SpecError as error:
            faults += [f"{path}{each.path} ({node['type']}): {each.message}" for each in error.problems]
    if not faults and (missing := missing_components(subject.packs, subject.spec)):
        return not_run("packs", f'No approved pack has {listed(missing)}, so "auto" is shown in its place.')
    return judged("packs", faults)
