from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from projects import views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("sign-in/", LoginView.as_view(template_name="projects/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:token>/", views.join, name="join"),
    path("account/", views.account, name="account"),
    path("p/<slug:slug>/settings/", views.project_settings, name="settings"),
]
