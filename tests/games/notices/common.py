import json
import os

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.core import mail
from django.utils.http import urlsafe_base64_encode

from games.notices.delivery import send_notices
from games.notices.push import devices
from tests.browser.tour import play_until
from tests.dealing import deal


def post():
    """What one run of the job sends, by address."""
    mail.outbox.clear()
    send_notices()
    letters = {letter.to[0]: letter for letter in mail.outbox}
    assert len(letters) == len(mail.outbox)
    return letters


def headlines():
    return {to: letter.subject.rpartition(": ")[2] for to, letter in post().items()}


def each(players, headline):
    return dict.fromkeys((player.email for player in players), headline)


def about_to_lose_a_claim(cast):
    """A table at an exchange, and the seat that is giving away the card of its early claim."""
    table = play_until(deal(cast, pace="brisk"), "2-exchange")
    seat = table.game.todo[0]
    table.claim(seat)
    view = table.view(seat)
    table.move(seat, {"type": "give", "seat": view.choose[0], "card": view.claim.card})
    return table, seat


class Browser:
    """A browser's half of a push subscription."""

    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": endpoint,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.secret),
        }

    def read(self, call):
        plain = http_ece.decrypt(call.body, private_key=self.key, auth_secret=self.secret)
        return json.loads(plain)


def browser_of(user, service, name="phone"):
    browser = Browser(f"{service.url}/push/{name}")
    devices.add_device(user, **browser.subscription)
    return browser
