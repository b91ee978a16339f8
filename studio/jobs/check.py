from django.conf import settings

from genui.checks import Report, Subject, check_view, find_browser
from studio.actions.versions import store_check
from studio.models import Job
from studio.queries.briefs import Dossier

NO_BROWSER = "The worker has no Chromium. Install it there, or name it in GENUI_BROWSER."


def check_version(job: Job) -> None:
    tool = job.server.tools.get(jobs=job)
    version = tool.versions.get(pk=job.payload["version_id"])
    store_check(job, version, check_fully(Dossier(job.server.team).subject(tool, version.spec)))


def check_fully(subject: Subject) -> Report:
    return check_view(subject, find_browser(settings.BROWSER), why_no_browser=NO_BROWSER)
