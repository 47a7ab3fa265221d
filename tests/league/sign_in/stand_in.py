"""Discord's and Google's OAuth 2 servers, on the loopback, as their docs describe them.

Each refuses what the real one would: a wrong client or secret, a body that is not a form, another
`redirect_uri`, a code that is used, and a token that it did not give out.
"""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter

CLIENT, SECRET = "the-client", "the-secret"
SCOPES = {"discord": {"identify", "email"}, "google": {"profile", "email"}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        _, provider, endpoint = address.path.split("/", 2)
        if endpoint == "authorize":
            self.authorize(provider, dict(parse_qsl(address.query)))
        elif endpoint == "users/@me":
            person = self.server.tokens.get(self.headers["Authorization"].removeprefix("Bearer "))
            if person is None or self.server.fault == "profile":
                self.answer(401, {"message": "401: Unauthorized", "code": 0})
            else:
                self.answer(200, describe_discord_user(person))
        else:
            self.answer(404, {})

    def authorize(self, provider, asked):
        is_right = (asked["client_id"], asked["response_type"]) == (CLIENT, "code")
        if not is_right or {*asked["scope"].split()} != SCOPES[provider]:
            return self.answer(400, {"error": "invalid_request"})
        reply = {"error": "access_denied"}
        if self.server.person:
            reply = {"code": f"code-{next(self.server.serial)}"}
            self.server.codes[reply["code"]] = asked["redirect_uri"], self.server.person
        back = f"{asked['redirect_uri']}?{urlencode(reply | {'state': asked['state']})}"
        return self.answer(302, {}, Location=back)

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.server.fault == "silence":
            return self.server.closing.wait()
        if (sent.get("client_id"), sent.get("client_secret")) != (CLIENT, SECRET):
            return self.answer(401, {"error": "invalid_client"})
        redirect_uri, person = self.server.codes.pop(sent["code"], (None, None))
        is_a_form = self.headers["Content-Type"] == "application/x-www-form-urlencoded"
        grant = sent["grant_type"], sent["redirect_uri"]
        if not is_a_form or grant != ("authorization_code", redirect_uri):
            return self.answer(400, {"error": "invalid_grant"})
        token = f"access-token-{next(self.server.serial)}"
        self.server.tokens[token] = person
        given = {"access_token": token, "token_type": "Bearer", "expires_in": 3599}
        if self.path == "/google/token":
            audience = "another-client" if self.server.fault == "audience" else CLIENT
            given["id_token"] = make_id_token(person, audience)
        return self.answer(200, given)

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_line):
        pass


def describe_discord_user(person):
    return {
        "id": person["id"],
        "username": person["name"].lower(),
        "discriminator": "0",
        "global_name": person["name"],
        "avatar": "8342729096ea3675442027381ff50dfe",
        "email": person["email"],
        "verified": person["verified"],
    }


def make_id_token(person, audience):
    """OpenID Connect lets a client skip the signature of a token that it fetched itself."""
    claims = {
        "iss": "https://accounts.google.com",
        "aud": audience,
        "sub": person["id"],
        "iat": int(time.time()),
        "exp": int(time.time()) + 3600,
        "given_name": person["name"],
        "email": person["email"],
        "email_verified": person["verified"],
    }
    return jwt.encode(claims, SECRET * 4)


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.codes, self.tokens, self.serial = {}, {}, count()
        self.fault, self.closing = None, threading.Event()
        self.signs_in()

    def signs_in(self, name="Nia", email="nia@example.org", verified=True, id="80351110224678912"):
        self.person = {"name": name, "email": email, "verified": verified, "id": id}

    def says_no(self):
        self.person = None


@contextmanager
def stand_in_for_providers(settings, monkeypatch):
    """The only place where a test has keys, so that none can reach the real ones."""
    with StandIn() as server:
        for name, adapter, profile in [
            ("discord", DiscordOAuth2Adapter, "profile_url"),
            ("google", GoogleOAuth2Adapter, "identity_url"),
        ]:
            monkeypatch.setattr(adapter, "authorize_url", f"{server.url}/{name}/authorize")
            monkeypatch.setattr(adapter, "access_token_url", f"{server.url}/{name}/token")
            monkeypatch.setattr(adapter, profile, f"{server.url}/{name}/users/@me")
        monkeypatch.setenv("no_proxy", "*")
        keys = {"APP": {"client_id": CLIENT, "secret": SECRET}}
        settings.SOCIALACCOUNT_PROVIDERS = dict.fromkeys(SCOPES, keys)
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()
