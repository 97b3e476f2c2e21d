from django.urls import path

from evaluation import views

urlpatterns = [
    path("p/<slug:slug>/runs/", views.run_list, name="runs"),
    path("p/<slug:slug>/runs/<int:run_id>/", views.run_page, name="run"),
    path("p/<slug:slug>/runs/<int:run_id>/check/", views.check_page, name="check"),
    path("p/<slug:slug>/explainer/", views.explainer, name="explainer"),
]
