"""The record of recently sent forms, by which every web process recognises a form that is sent twice."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from studio.database.tables import Submission

LIFETIME = timedelta(minutes=5)


@dataclass(frozen=True)
class SubmissionKey:
    page: str
    """Identifies the rendered page that the form was on."""
    content: str

    def __str__(self) -> str:
        return self.page + self.content


def forget_answered(key: SubmissionKey, *, keep_own: bool) -> None:
    """Forgets the page's earlier forms, so that "pause, resume, pause" is three changes and not a repeat."""
    answered = Submission.objects.filter(key__startswith=key.page).exclude(sealed_response="")
    (answered.exclude(key=str(key)) if keep_own else answered).delete()


def claim(key: SubmissionKey) -> Submission | None:
    """Records that the form is being handled. If it was sent before, returns that submission instead."""
    submission, is_new = Submission.objects.get_or_create(key=str(key))
    return None if is_new else submission


def record_response(key: SubmissionKey, sealed_response: str) -> None:
    Submission.objects.filter(key=str(key)).update(sealed_response=sealed_response)


def release(key: SubmissionKey) -> None:
    Submission.objects.filter(key=str(key)).delete()


def delete_old_submissions() -> None:
    Submission.objects.filter(created_at__lt=timezone.now() - LIFETIME).delete()
