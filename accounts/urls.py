from django.urls import include, path

from accounts import views

urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("unsubscribe/<str:code>/", views.unsubscribe, name="unsubscribe"),
    path("email/", views.change_address),
    path("signup/", views.Signup.as_view()),
    path("correct-address/", views.CorrectAddress.as_view(), name="correct-address"),
    path("", include("allauth.account.urls")),
    path("2fa/", include("allauth.mfa.urls")),
]
