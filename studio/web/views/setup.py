from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from studio.actions.errors import RefusedError
from studio.actions.setup import create_first_operator, is_setup_token
from studio.web.forms.people import SetupForm
from studio.web.pages import status_of


@login_not_required
def first_operator(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        return _expired(request)
    form = SetupForm(request.POST or None)
    if not form.is_valid():
        return render(request, "studio/setup.html", {"form": form}, status=status_of(form))
    try:
        operator = create_first_operator(token, **form.cleaned_data)
    except RefusedError:
        return _expired(request)
    login(request, operator)
    return redirect("home")


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "studio/setup_expired.html", status=410)
