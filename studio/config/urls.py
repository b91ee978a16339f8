from django.urls import include, path

from studio.web.admin import site

urlpatterns = [
    path("admin/", site.urls),
    path("", include("studio.endpoint.oauth.urls")),
    path("", include("studio.web.urls")),
]
handler500 = "studio.web.failures.server_error"
