from games.engine.events import announce, whisper
from games.engine.phrases import phrase

VIEWERS = (0, 1, "spectator", "dealer")


def audience(event):
    return tuple(viewer for viewer in VIEWERS if event.reaches(viewer))


def test_an_announcement_reaches_everyone():
    assert audience(announce("deal", phrase("Dealt."))) == VIEWERS


def test_a_whisper_reaches_only_its_seat_and_a_dealer():
    assert audience(whisper(0, "hand", phrase("Yours."))) == (0, "dealer")
