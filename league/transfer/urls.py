from django.urls import path

from league.transfer import deletion

urlpatterns = [path("accounts/delete/", deletion.delete_account, name="delete-account")]
