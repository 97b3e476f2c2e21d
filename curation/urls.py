from django.urls import path

from curation import codebook_views, item_views, views

urlpatterns = [
    path("p/<slug:slug>/", views.project_home, name="dashboard"),
    path("p/<slug:slug>/people/", views.people_page, name="people"),
    path("p/<slug:slug>/log/", views.log_page, name="log"),
    path("p/<slug:slug>/erase/", views.erase_page, name="erase"),
    path("p/<slug:slug>/items/", item_views.item_list, name="items"),
    path("p/<slug:slug>/items/<slug:uid>/", item_views.item_page, name="item"),
    path("p/<slug:slug>/pairs/", item_views.pairs_page, name="pairs"),
    path("p/<slug:slug>/codebook/", codebook_views.codebook_page, name="codebook"),
    path("p/<slug:slug>/codebook/edit/", codebook_views.edit, name="codebook-edit"),
]
