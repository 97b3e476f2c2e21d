from django.urls import path

from annotate import views

urlpatterns = [
    path("p/<slug:slug>/label/", views.label_page, name="label"),
    path("p/<slug:slug>/label/recent/", views.recent, name="recent"),
    path("p/<slug:slug>/label/<slug:uid>/", views.assignment, name="assignment"),
    path("p/<slug:slug>/label/<slug:uid>/alive/", views.keep_alive, name="keep-alive"),
    path("p/<slug:slug>/twins-for/<slug:uid>/", views.twin_candidates, name="twin-candidates"),
]
