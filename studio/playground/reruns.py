"""Stores the result when a view in the playground's page runs its own tool again."""

import json
import logging
from datetime import datetime

from ag_ui import core as agui
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError

from studio.actions import threads
from studio.actions.errors import RefusedError
from studio.gateway.database import in_thread
from studio.models import Rerun
from studio.playground.endpoint_client import EndpointClient
from studio.playground.inputs import Input
from studio.playground.trimming import text_for_model
from studio.queries.threads import thread_on
from studio.upstream.listing import Json

logger = logging.getLogger(__name__)

RERUN_EVENT = "genui.rerun"


async def store_rerun(
    client: EndpointClient, given: Input, result: Json, started_at: datetime
) -> agui.CustomEvent | None:
    """Stores the answer to a view's request if that is a rerun, and returns the event that tells the page so.

    The tool has run by now, so a failure to store its result must not keep the result from the view.
    """
    page, request, author = given.page, given.view_request, client.caller.member
    if not (page and page.rerun_of and author and request and request.method == "tools/call" and request.params):
        return None
    tool = (await client.list_tools()).get(client.snapshot.renamed.get(name := str(request.params.get("name")), name))
    if tool is None or result.keys() == {"error"}:
        return None
    arguments = tool.without_withheld(request.params.get("arguments") or {})
    text = ("Error: " if result.get("isError") else "") + text_for_model(result)
    rerun = Rerun(call_id=page.rerun_of, arguments=arguments, result=result, text=text, started_at=started_at)
    try:
        if (thread := await in_thread(thread_on, client.snapshot.endpoint, author, given.run.thread_id)) is None:
            return None
        await in_thread(threads.save_rerun, author, thread, page.turn or "", rerun)
    except (RefusedError, PermissionDenied, DatabaseError) as error:
        logger.warning("A rerun on %s was not stored: %s", client.snapshot.endpoint, error)
        return None
    return agui.CustomEvent(name=RERUN_EVENT, value={"arguments": json.dumps(arguments), "text": text})
