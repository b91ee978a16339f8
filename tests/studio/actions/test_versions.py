import pytest
from django.core.exceptions import PermissionDenied

from genui.checks import Report
from genui.spec import SpecError
from studio.actions import jobs, reviews, versions
from studio.actions.errors import RefusedError
from studio.models import AuditEntry, Job, Review, Version
from studio.models.immutable import ImmutableRowError
from tests.support.jobs import work
from tests.support.specs import titled


def pointers(tool):
    tool.refresh_from_db()
    return tool.approved, tool.latest


def store_design(tool, title):
    job = jobs.claim(jobs.enqueue(versions.DESIGNER, Job.Kind.DESIGN, tool.server, tool_ids=[tool.pk]).pk)
    versions.store_designs(job, {tool: (titled(title), Report(()))})
    return tool.versions.first()


def test_an_edit_becomes_the_latest_but_not_the_approved_version(tool, edit, people):
    first, second = edit(tool, "One"), edit(tool, "Two")
    assert (second.number, second.parent, second.author) == (2, first, people.editor)
    assert pointers(tool) == (None, second)
    assert AuditEntry.objects.filter(action="version.create", user=people.editor).count() == 2


@pytest.mark.database_engine
def test_a_version_never_changes(tool, edit):
    version = edit(tool, "One")
    version.spec = titled("Other")
    with pytest.raises(ImmutableRowError):
        version.save()
    with pytest.raises(ImmutableRowError):
        tool.versions.update(spec=titled("Other"))
    assert Version.objects.get().spec == titled("One")


def test_an_invalid_or_unchanged_spec_is_not_stored(tool, edit):
    edit(tool, "One")
    with pytest.raises(SpecError):
        edit(tool, "Two", type="hologram")
    with pytest.raises(RefusedError, match="unchanged"):
        edit(tool, "One")
    assert tool.versions.count() == 1


def test_of_two_edits_at_once_both_are_kept_and_the_first_stays_latest(tool, edit, people):
    first = edit(tool, "Mine")
    second = versions.save_edit(people.owner, tool, titled("Theirs"), parent=None, seen_latest_id=None)
    work()
    assert list(tool.versions.all()) == [second, first]
    assert pointers(tool) == (None, first)


def test_a_design_never_displaces_what_a_person_made_or_chose(tool, edit, approve):
    designed = store_design(tool, "Designed")
    assert store_design(tool, "Designed") == designed
    better = store_design(tool, "Better")
    assert pointers(tool) == (None, better)
    approve(better)
    assert store_design(tool, "Unasked") == better
    edited = edit(tool, "Edited")
    assert store_design(tool, "Unasked") == edited


def test_an_edit_displaces_a_design_that_arrived_meanwhile(tool, people):
    store_design(tool, "Designed")
    edited = versions.save_edit(people.editor, tool, titled("Mine"), parent=None, seen_latest_id=None)
    work()
    assert pointers(tool) == (None, edited)


def test_an_approval_is_of_one_exact_version(tool, edit, approve, people):
    reviewed, newer = edit(tool, "Reviewed"), edit(tool, "Newer")
    with pytest.raises(RefusedError, match="not the version that the page showed"):
        reviews.approve(people.reviewer, newer, digest=reviewed.digest, seen_approved_id=None)
    approve(reviewed)
    assert pointers(tool) == (reviewed, newer)
    assert Review.objects.get().digest == reviewed.digest


def test_a_stale_page_does_not_undo_another_approval(tool, edit, approve, people):
    first, second = edit(tool, "One"), edit(tool, "Two")
    approve(second)
    with pytest.raises(RefusedError, match="meanwhile"):
        reviews.approve(people.owner, first, digest=first.digest, seen_approved_id=None)
    assert pointers(tool) == (second, second)
    assert not first.reviews.exists()


def test_only_a_version_that_was_approved_can_be_restored(tool, edit, approve, people):
    first, draft, third = approve(edit(tool, "One")), edit(tool, "Two"), approve(edit(tool, "Three"))
    with pytest.raises(RefusedError, match="never approved"):
        reviews.restore(people.reviewer, draft, digest=draft.digest, seen_approved_id=third.pk)
    reviews.restore(people.reviewer, first, digest=first.digest, seen_approved_id=third.pk)
    assert pointers(tool) == (first, first)


def test_latest_can_go_back_to_any_version_without_approving_it(tool, edit, people):
    good, bad = edit(tool, "Good"), edit(tool, "Bad")
    with pytest.raises(RefusedError, match="meanwhile"):
        versions.make_latest(people.editor, tool, None, seen_latest_id=good.pk)
    versions.make_latest(people.editor, tool, good, seen_latest_id=bad.pk)
    assert pointers(tool) == (None, good)


def test_actions_check_the_role_themselves(tool, edit, people):
    version = edit(tool, "One")
    with pytest.raises(PermissionDenied, match="reviewer role"):
        reviews.approve(people.editor, version, digest=version.digest, seen_approved_id=None)
    with pytest.raises(PermissionDenied, match="editor role"):
        versions.save_edit(people.outsider, tool, titled("Two"), parent=None, seen_latest_id=None)
