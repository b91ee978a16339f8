"""The responses to requests that the studio could not carry out. None of them needs the database."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from studio.database.errors import public_explanation


def failure(request: HttpRequest, title: str, message: str, status: int) -> HttpResponse:
    """A page with the message, or JSON for a page's script, which shows the message itself."""
    wanted = request.get_preferred_type(["text/html", "application/json"])
    if wanted == "application/json" or "HX-Request" in request.headers:
        return JsonResponse({"error": message}, status=status)
    context = {"title": title, "message": message, "is_form": request.method == "POST" and status >= 500}
    return HttpResponse(render_to_string("failure.html", context), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which it calls while it handles the exception."""
    if explanation := public_explanation(sys.exception()):
        return failure(request, explanation.title, explanation.message, explanation.status)
    return failure(request, "Something went wrong", "The studio failed. Its log has the details.", 500)
