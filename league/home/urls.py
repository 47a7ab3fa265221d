from django.urls import path

from league.home.views import desk, founding, looks, reading, writing

urlpatterns = [
    path("news/", reading.all_news, name="news"),
    path("news/<int:post_id>/", reading.post, name="news-post"),
    path("league/<str:slug>/", reading.page, name="league-page"),
    path("looks/<slug:version>/colours.css", looks.colours, name="colours"),
    path("looks/<slug:version>/<slug:name>.png", looks.icon, name="icon"),
    path("manifest.webmanifest", looks.manifest, name="manifest"),
    path("accounts/welcome/<str:code>/", founding.welcome, name="welcome"),
    path("desk/first-steps/", founding.first_steps, name="desk-first-steps"),
    path("desk/league/", desk.identity, name="desk-identity"),
    path("desk/league/crest/", desk.crest, name="desk-crest"),
    path("desk/pages/", writing.all_pages, name="desk-pages"),
    path("desk/new-page/", writing.new_page, name="desk-new-page"),
    path("desk/pages/<str:slug>/", writing.edit_page, name="desk-page"),
    path("desk/pages/<str:slug>/remove/", writing.remove_page, name="desk-remove-page"),
    path("desk/news/new/", writing.new_post, name="desk-new-post"),
    path("desk/news/<int:post_id>/", writing.edit_post, name="desk-post"),
    path("desk/news/<int:post_id>/act/", writing.act_on_post, name="desk-act-on-post"),
]
