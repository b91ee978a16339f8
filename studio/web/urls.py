from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, URLResolver, include, path

from studio.web.views import catalog, endpoints, generations, health, home, llm, preview, servers, setup, tools

tool_patterns = [
    path("", tools.workbench, name="tool"),
    path("refine/", generations.refine, name="tool-refine"),
    path("generate/", generations.generate, name="tool-generate"),
    path("generations/<int:job>/cancel/", generations.cancel, name="generation-cancel"),
    path("check/", tools.check, name="tool-check"),
    path("screenshots/<slug:name>.png", tools.screenshot, name="screenshot"),
    path("edit/", tools.edit, name="tool-edit"),
    path("approve/", tools.approve, name="tool-approve"),
    path("restore/", tools.restore, name="tool-restore"),
    path("make-latest/", tools.make_latest, name="tool-make-latest"),
    path("view/", preview.view, name="tool-view"),
    path("call/", preview.call, name="tool-call"),
    path("samples/", preview.save_sample, name="sample-save"),
    path("samples/<int:sample>/", preview.sample, name="sample"),
    path("samples/<int:sample>/delete/", tools.delete_sample, name="sample-delete"),
]

team_patterns: list[URLPattern | URLResolver] = [
    path("", home.team, name="team"),
    path("add-server/", servers.add, name="server-add"),
    path("servers/<slug:server>/", servers.detail, name="server"),
    path("servers/<slug:server>/refresh/", servers.refresh, name="server-refresh"),
    path("servers/<slug:server>/trust/", servers.trust, name="server-trust"),
    path("servers/<slug:server>/generate/", generations.bulk, name="server-generate"),
    path("servers/<slug:server>/generate/cancel/", generations.cancel_bulk, name="server-generate-cancel"),
    path("model/", include(llm.patterns)),
    path("tools/<uuid:tool>/", include(tool_patterns)),
    path("endpoints/<slug:endpoint>/", endpoints.detail, name="endpoint"),
    path("endpoints/<slug:endpoint>/settings/", endpoints.configure, name="endpoint-configure"),
    path("endpoints/<slug:endpoint>/tokens/", endpoints.create_token, name="token-create"),
    path("endpoints/<slug:endpoint>/tokens/<int:token>/revoke/", endpoints.revoke_token, name="token-revoke"),
    path("gallery/", catalog.gallery, name="gallery"),
    path("gallery/<int:number>/", catalog.example, name="gallery-example"),
]

urlpatterns = [
    path("", home.start, name="home"),
    path("t/<slug:team>/", include(team_patterns)),
    path("setup/<str:token>/", setup.first_operator, name="setup"),
    path("accounts/login/", LoginView.as_view(template_name="studio/login.html"), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("sandbox/", preview.sandbox, name="sandbox"),
    path("elements", catalog.manifest, name="elements"),
    path("healthz", health.alive, name="healthz"),
]
