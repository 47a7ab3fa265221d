from django.urls import path

from accounts import providers
from league.sign_in import views

# allauth finds its pages by these names.
urlpatterns = [
    path("links/", views.links, name="socialaccount_connections"),
    path("links/signup/", views.Signup.as_view(), name="socialaccount_signup"),
    path("links/confirm/", views.confirm, name="confirm-by-provider"),
    path("with/<slug:provider>/", views.set_out, name="provider-login"),
    *(
        path(f"{key}/login/callback/", views.come_back, {"provider": key}, name=f"{key}_callback")
        for key in providers.NAMES
    ),
]
