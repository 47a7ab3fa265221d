from django.core import mail

from games.engine.phrases import phrase
from games.engine.record import read_record
from games.engine.verification import verify_record
from games.notices.delivery import send_notices
from games.tables.actions import voiding
from games.tables.locks import lock_table
from tests.dealing import LIARS_CLUE, deal, open_table, won_by


def test_there_is_no_fingerprint_before_the_deal(cast, client):
    table = open_table(cast[0])
    assert "Check the deal" not in client.get(table.url).text
    assert client.get(f"/api/v1{table.url[:-1]}").json()["fingerprint"] is None


def test_the_deal_gives_its_fingerprint_by_page_api_inbox_and_mail(cast, client):
    table = deal(cast[:3])
    send_notices()
    client.force_login(cast[0])
    pages = [client.get(path).text for path in (table.url, f"/api/v1{table.url[:-1]}", "/notices/")]
    assert len(mail.outbox) == 3
    for text in (*pages, *(letter.body for letter in mail.outbox)):
        assert table.table.fingerprint in text
        assert table.game.secret.hex() not in text
    assert client.get(f"{table.url}record/").status_code == 409


def test_the_end_gives_the_secret_and_a_file_that_verifies(cast, client, tmp_path):
    table = deal(cast[:4], LIARS_CLUE)
    noted = table.table.fingerprint
    table.guess(0)
    page, download = client.get(table.url).text, client.get(f"{table.url}record/")
    name = f"bluffhouse-{table.id}.json"
    for text in (noted, table.game.secret.hex(), f"{table.url}record/", f"verify {name}"):
        assert text in page
    assert download["Content-Disposition"] == f'attachment; filename="{name}"'
    assert download.json() == client.get(f"/api/v1{table.url}record").json()
    (tmp_path / name).write_bytes(download.content)
    verify_record(read_record(tmp_path / name), noted)


def test_a_game_cut_short_keeps_its_secret_and_says_so(cast, client):
    table = deal(cast[:3])
    with lock_table(table.id) as locked:
        voiding.void_game(locked, phrase("Void."))
    page = client.get(table.url).text
    assert "cannot be checked" in page
    assert table.game.secret.hex() not in page


def test_a_private_games_file_stays_with_its_players(cast, outsider, client):
    path = f"{won_by(cast[0], cast[:4], private=True).url}record/"
    for member, status in ((cast[0], 200), (outsider, 404)):
        client.force_login(member)
        assert client.get(path).status_code == status
