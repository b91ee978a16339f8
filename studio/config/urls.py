from django.urls import include, path

from studio.web.admin import site

urlpatterns = [
    path("admin/", site.urls),
    path("", include("studio.endpoint.oauth.urls")),
    path("", include("studio.web.urls")),
]
