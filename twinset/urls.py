from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

_APPS = ["projects", "items", "annotate", "adjudication", "releases", "evaluation", "curation"]

urlpatterns = [
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    *(path("api/v1/", include(f"{app}.api")) for app in _APPS),
    *(path("", include(f"{app}.urls")) for app in _APPS),
]
handler404 = "projects.middleware.not_found"
