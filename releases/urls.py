from django.urls import path

from releases import views

urlpatterns = [
    path("p/<slug:slug>/releases/", views.release_list, name="releases"),
    path("p/<slug:slug>/freezes/<int:job_id>/", views.freeze_page, name="freeze"),
    path("p/<slug:slug>/releases/<str:version>/", views.release_page, name="release"),
    path("p/<slug:slug>/releases/<str:version>/download/", views.download, name="download"),
    path("p/<slug:slug>/releases/<str:version>/diff/", views.diff_page, name="diff"),
]
