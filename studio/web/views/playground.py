"""The playground's page and its stored threads. The messages themselves go over AG-UI."""

import json
import uuid

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST, require_safe

from genui.dialects import ToolView, build_page
from genui.spec import STANDARD_SPEC
from studio.actions import samples, threads
from studio.actions.errors import RefusedError
from studio.gateway import curation
from studio.gateway.views import blank_view
from studio.markdown import markdown_tree
from studio.models import Endpoint, Thread, Turn
from studio.queries.llm import model_of
from studio.queries.threads import branch_through, call_in, may_call_write_tools, threads_of, tools_allowed_in
from studio.upstream.listing import MAX_NAME_LENGTH, Json
from studio.web.pages import SignedInRequest, Visit, json_refusal, reporting, visit_team


@require_safe
def start(request: SignedInRequest, team: str) -> HttpResponse:
    visit = visit_team(request, team)
    last = threads_of(visit.user, visit.team).exclude(endpoint=None).first()
    if endpoint := last.endpoint if last else visit.team.endpoints.first():
        return redirect("playground-endpoint", team, endpoint.slug)
    messages.info(request, "The playground needs an endpoint, and this team has none yet.")
    return redirect("endpoints", team)


@require_safe
def new_thread(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    visit, found = _open_endpoint(request, team, endpoint)
    return _render(visit, Thread(team=visit.team, endpoint=found, endpoint_slug=found.slug, key=uuid.uuid4().hex), [])


@require_safe
def show_thread(request: SignedInRequest, **place: str) -> HttpResponse:
    visit, thread = _open_thread(request, **place)
    return _render(visit, thread, _branch(thread, thread.shown_turn))


@require_safe
def form(request: SignedInRequest, team: str, endpoint: str) -> HttpResponse:
    """The tool's standard view, for running the tool by hand. An upstream's own view may have no form."""
    _, found = _open_endpoint(request, team, endpoint)
    entry = found.entries.filter(name=request.GET.get("tool", "").replace("\0", ""), is_included=True).first()
    if entry is None or (entry.is_withheld and not entry.tool.is_app):  # An app that waits for review opens as a draft.
        return json_refusal("This endpoint no longer has that tool. Reload the page.")
    # The mark of an app is in `_meta`, and would leave the page without its Run button.
    view = ToolView(STANDARD_SPEC, curation.definition_of(entry) | {"_meta": {}}, accent=found.shown_accent)
    return JsonResponse({"html": build_page(view).html})


@require_safe
def standard_view(request: SignedInRequest, team: str) -> HttpResponse:
    """The view for a stored result whose endpoint has been removed. The page lets this view call nothing."""
    view = blank_view(request.GET.get("tool", "")[:MAX_NAME_LENGTH], Endpoint(team=visit_team(request, team).team))
    return JsonResponse({"html": build_page(view).html})


@require_POST
def disallow(request: SignedInRequest, **place: str) -> HttpResponse:
    _, thread = _open_thread(request, **place)
    threads.disallow_tool(request.user, thread, request.POST.get("tool", ""))
    return redirect(thread)


@require_POST
def rename(request: SignedInRequest, **place: str) -> HttpResponse:
    _, thread = _open_thread(request, **place)
    with reporting(request):
        threads.rename_thread(request.user, thread, request.POST.get("title", ""))
    return redirect(thread)


@require_POST
def delete(request: SignedInRequest, **place: str) -> HttpResponse:
    _, thread = _open_thread(request, **place)
    with reporting(request, "The thread is deleted."):
        threads.delete_thread(request.user, thread)
    if thread.endpoint is None:
        return redirect("playground", place["team"])
    return redirect("playground-endpoint", place["team"], place["endpoint"])


@require_safe
def read_turn(request: SignedInRequest, **place: str) -> HttpResponse:
    return JsonResponse(_described(_open_turn(request, **place)))


@require_POST
def stop(request: SignedInRequest, **place: str) -> HttpResponse:
    threads.stop_turn(request.user, _open_turn(request, **place))
    return JsonResponse({})


@require_POST
def switch_branch(request: SignedInRequest, **place: str) -> HttpResponse:
    threads.show_branch(request.user, turn := _open_turn(request, **place))
    return JsonResponse({"turns": _branch(turn.thread, turn.key)})


@require_POST
def save_sample(request: SignedInRequest, **place: str) -> HttpResponse:
    """Saves a call as a sample. It reads the stored call, since JavaScript would round large integers."""
    turn = _open_turn(request, **place)
    tool_id, arguments, result = call_in(turn, request.POST.get("call", "")) or (None, {}, {})
    endpoint = turn.thread.endpoint
    if not (tool_id and endpoint and (entry := endpoint.entries.filter(tool__uid=tool_id, is_included=True).first())):
        return json_refusal("This call has no result, or the endpoint no longer has its tool.")
    try:
        given, fixed = entry.without_withheld(arguments), entry.fixed_arguments
        saved = samples.save_sample(request.user, entry.tool, "", given, result, fixed_arguments=fixed)
    except RefusedError as refusal:
        return json_refusal(str(refusal))
    return JsonResponse({"id": saved.pk, "name": saved.name}, status=201)


def _open_endpoint(request: SignedInRequest, team: str, endpoint: str) -> tuple[Visit, Endpoint]:
    visit = visit_team(request, team)
    return visit, get_object_or_404(visit.team.endpoints, slug=endpoint)


def _open_thread(request: SignedInRequest, team: str, endpoint: str, thread: str) -> tuple[Visit, Thread]:
    visit = visit_team(request, team)
    return visit, get_object_or_404(threads_of(visit.user, visit.team), endpoint_slug=endpoint, key=thread)


def _open_turn(request: SignedInRequest, turn: str, **place: str) -> Turn:
    return get_object_or_404(_open_thread(request, **place)[1].turns, key=turn)


def _render(visit: Visit, thread: Thread, turns: list[Json]) -> HttpResponse:
    endpoint, own = thread.endpoint, threads_of(visit.user, visit.team)
    model = model_of(visit.team) if endpoint else None
    context = {
        "endpoint": endpoint,
        "thread": thread,
        "threads": own.filter(endpoint=endpoint) if endpoint else [],
        "threads_of_removed": own.filter(endpoint=None),
        "allowed_tools": tools_allowed_in(thread) if thread.pk else [],
        "turns": turns,
        "model": model.name if model else "",
        "is_read_only": endpoint and not may_call_write_tools(visit.role, endpoint),
    }
    return visit.render("playground/page.html", context)


def _branch(thread: Thread, key: str) -> list[Json]:
    return [_described(turn) | {"siblings": siblings} for turn, siblings in branch_through(thread, key)]


def _described(turn: Turn) -> Json:
    reruns = {
        rerun.call_id: {"arguments": json.dumps(rerun.arguments), "result": rerun.result, "text": rerun.text}
        for rerun in turn.reruns.all()
    }
    # A result may hold NaN, which a browser would not read.
    said, reruns = json.loads(json.dumps([turn.messages, reruns]), parse_constant=lambda _: None)
    for message in said:
        if message["role"] == "assistant" and message.get("content"):
            message["tree"] = markdown_tree(message["content"])
    return {"key": turn.key, "status": turn.current_status, "messages": said, "reruns": reruns, "ending": turn.ending}


_THREAD = "<slug:endpoint>/threads/<slug:thread>/"
_TURN = f"{_THREAD}turns/<slug:turn>/"

patterns: list[URLPattern] = [
    path("", start, name="playground"),
    path("standard-view.json", standard_view, name="playground-standard-view"),
    path("<slug:endpoint>/", new_thread, name="playground-endpoint"),
    path("<slug:endpoint>/form/", form, name="playground-form"),
    path(_THREAD, show_thread, name="thread"),
    path(f"{_THREAD}rename/", rename, name="thread-rename"),
    path(f"{_THREAD}disallow/", disallow, name="thread-disallow"),
    path(f"{_THREAD}delete/", delete, name="thread-delete"),
    path(_TURN, read_turn, name="turn"),
    path(f"{_TURN}stop/", stop, name="turn-stop"),
    path(f"{_TURN}show/", switch_branch, name="turn-show"),
    path(f"{_TURN}sample/", save_sample, name="turn-sample"),
]
