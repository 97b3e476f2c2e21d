from django.urls import path

from items import views

urlpatterns = [
    path("p/<slug:slug>/batches/", views.batch_list, name="batches"),
    path("p/<slug:slug>/batches/upload/<slug:spooled>/", views.upload, name="upload"),
    path("p/<slug:slug>/batches/<int:batch_id>/", views.batch_page, name="batch"),
    path("p/<slug:slug>/batches/<int:batch_id>/report.csv", views.batch_report, name="batch-report"),
    path("p/<slug:slug>/scrub-lists/", views.terms, name="terms"),
]
