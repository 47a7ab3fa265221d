from accounts.models import ApiToken
from games.moderation import suspension
from games.tables.actions import substitution
from games.tables.models import Occupancy, Snapshot
from games.talk import posts
from league.nights.models import Absence
from tests.dealing import deal, won_by
from tests.downloads import read_whole

URL = "/accounts/download/"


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
