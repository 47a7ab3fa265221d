from allauth.account.models import EmailAddress
from django.apps import apps
from django.utils import timezone

from accounts.models import ApiToken, User
from games.moderation import dealers, suspension
from games.notices.models import Device, Feed, Notice
from games.tables.actions import substitution
from games.tables.models import Occupancy, Snapshot
from games.talk import posts
from league.nights.models import Absence
from league.standings import seasons
from league.standings.ratings import update_ratings
from league.transfer import merges
from tests.dealing import deal, won_by
from tests.downloads import read_whole
from tests.league.standings.common import imported, march
from tests.league.transfer.importing.files import enrol

URL = "/accounts/download/"
# Each model that points at a member, by the part of the download that tells of it.
PARTS = {
    "profile": "Feed",
    "addresses": "EmailAddress",
    "merged_names": "MergedPlayer",
    "tokens": "ApiToken",
    "linked_accounts": "SocialAccount",
    "passkeys_and_codes": "Authenticator",
    "devices": "Device",
    "notices": "Notice",
    "muted_notices": "Mute",
    "ledger": "LedgerRow Total",
    "ratings": "Rating",
    "seasons_won": "Season_champions",
    "tables": "Occupancy Input Post",
    "hosted": "Host",
    "dealt_at": "Oversight",
    "seats_kept": "Reservation",
    "removed_from": "Removal",
    "formats": "SavedFormat",
    "bookmarks": "Bookmark",
    "followed": "Follow",
    "played_along": "Prediction",
    "scores_as_spectator": "Score",
    "league_nights": "SignUp",
    "cups": "Entrant",
    "cups_won": "Cup_champions",
    "away": "Absence",
    "news": "NewsPost",
    "desk": "DeskEntry",
    "invited_by": "Arrival",
    "kept_apart_from": "Separation",
    "browsers": "Sighting",
    "reports": "Report",
}
LEFT_OUT = {
    "the dealers' confidences": "Note Finding",
    "ways into an account": "AccountMail ClaimLink Pass",
    "the league's own, which only say who made them": "Table Night Series Cup Booking Import Work",
    "Django's admin": "LogEntry User_groups User_user_permissions",
}


def download(client, user):
    client.force_login(user)
    return read_whole(client.get(URL))


def test_a_member_gets_their_profile_chips_and_the_desks_entries_about_them(client, cast, dealer):
    table = won_by(cast[0], cast[:4])
    suspension.suspend_member(dealer, cast[0], "Spam & <eggs>")
    suspension.suspend_member(dealer, cast[1], "Another matter")
    for member in cast[:2]:
        Absence.objects.create(member=member, first="2030-04-01", last="2030-04-02")
    response = download(client, cast[0])
    data = response.json()
    assert response["Content-Disposition"] == 'attachment; filename="bluffhouse-gambler-01.json"'
    assert data["away"] == [{"first": "2030-04-01", "last": "2030-04-02"}]
    assert data["profile"]["email"] == "ada@example.org"
    assert [(row["table"], row["chips"]) for row in data["ledger"]] == [(table.id, 5)]
    assert [entry["text"] for entry in data["desk"]] == ["Suspended Ada: Spam & <eggs>"]


def test_every_model_that_points_at_a_member_is_in_it_or_left_out_for_a_reason(client, cast):
    pointing = {
        model.__name__
        for model in apps.get_models(include_auto_created=True)
        if any(field.related_model is User for field in model._meta.fields)
    }
    assert pointing == {*" ".join([*PARTS.values(), *LEFT_OUT.values()]).split()}
    assert PARTS.keys() - download(client, cast[0]).json().keys() == set()


def test_it_has_their_addresses_and_devices_but_no_way_to_reach_them(client, cast):
    EmailAddress.objects.create(user=cast[0], email="new@example.org")
    Device.objects.create(
        user=cast[0], endpoint="https://push.example.org/hush", created_at=timezone.now()
    )
    Feed.objects.create(user=cast[0], code="hush")
    response = download(client, cast[0])
    data = response.json()
    assert data["addresses"] == [{"email": "new@example.org", "verified": False}]
    assert (len(data["devices"]), data["profile"]["has_calendar_link"]) == (1, True)
    assert "hush" not in response.text


def test_it_has_their_ratings_and_published_diaries(client, cast):
    table = won_by(cast[0], cast[:4])
    posts.post_to_diary(cast[0], table.id, "For posterity")
    posts.publish_diary(cast[0], table.id)
    update_ratings()
    data = download(client, cast[0]).json()
    assert [(each["game"], each["games"]) for each in data["ratings"]] == [(table.table.game, 1)]
    assert [each["table"] for each in data["published_diaries"]] == [table.id]


def test_it_has_a_merged_name_with_its_title_and_their_notices_stay_unread(client, cast, dealer):
    enrol("Adda")
    season, placeholder = march(), User.objects.get(username="Adda")
    imported(placeholder, 5)
    seasons.close_season(None, season, early=True)
    merges.merge_player(dealer, placeholder, cast[0])
    data = download(client, cast[0]).json()
    assert (data["merged_names"], data["seasons_won"]) == (["Adda"], ["March"])
    assert [each["text"] for each in data["notices"]] == [
        "A dealer merged Adda into your account, with their results."
    ]
    assert not Notice.objects.get(user=cast[0]).is_read


def test_a_dealer_gets_what_they_did_at_the_desk(client, cast, dealer):
    table = deal(cast[:3])
    dealers.name_table_dealer(dealer, table.id, cast[3])
    [entry] = download(client, dealer).json()["desk"]
    assert entry["text"] == "Named Dev to deal at this table."
    assert download(client, cast[3]).json()["dealt_at"] == [
        {"table": table.id, "is_named": True, "has_looked": False}
    ]


def test_a_table_comes_with_their_own_hand_moves_words_and_notes(client, cast):
    table = deal(cast[:3], private=True)
    me = table.players[0]
    table.claim(0)
    posts.post_talk(me, table.id, "Trust me")
    posts.post_to_diary(me, table.id, "I lied")
    Occupancy.objects.filter(user=me).update(notes={"hunch": 1})
    (mine,) = download(client, me).json()["tables"]
    assert mine["view"] == table.view(0).as_json()
    assert [move["move"]["type"] for move in mine["moves"]] == ["claim"]
    assert [post["text"] for post in mine["posts"] + mine["diary"]] == ["Trust me", "I lied"]
    assert mine["notes"] == {"hunch": 1}
    assert len(mine["events"]) == table.sight(0).event_count()


def test_nothing_that_others_do_in_secret_changes_it(client, cast):
    table = deal(cast[:3], pace="brisk")
    me, rival, _third = table.players
    before = download(client, me).text
    table.claim(1)
    table.ready(1)
    posts.post_to_diary(rival, table.id, "My secret")
    deal(cast[2:] if me not in cast[2:] else [*cast[:2], cast[4]], private=True)
    assert download(client, me).text == before


def test_one_who_has_left_a_table_no_longer_sees_the_hand(client, cast):
    table = deal(cast[:3])
    substitution.replace_player(table.id, cast[0], cast[3])
    assert download(client, cast[0]).json()["tables"][0]["view"] == table.view(None).as_json()


def test_it_holds_no_credential(client, cast):
    deal(cast[:3], private=True)
    ApiToken.issue(cast[0], "My bot")
    text, snapshot = download(client, cast[0]).text, Snapshot.objects.get()
    assert "My bot" in text
    for secret in (cast[0].password, ApiToken.objects.get().digest, snapshot.secret):
        assert secret not in text


def test_a_visitor_is_sent_to_sign_in(client, db):
    assert client.get(URL).url.startswith("/accounts/login/")
