"""How to call every route. A new route needs a line here, under its name or else its pattern."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from django.urls import get_resolver

from tests.conftest import PASSWORD
from tests.promises.moves import api_moves, move_forms, readiness


@dataclass(frozen=True)
class Call:
    method: str
    data: dict | Callable = field(default_factory=dict)
    """Or a function from the viewer's sight to a list of such, each sent in a request."""
    path: str = ""
    """By default, the route's pattern. `<parts>` of it and of the data are filled in."""


def get(data=None, path=""):
    return Call("GET", data or {}, path)


def post(data=None, path=""):
    return Call("POST", data or {}, path)


GET, POST = get(), post()
ROOMS = "api/v1/tables/<table_id>/rooms"

# Called in every phase of every game.
AT_A_TABLE = {
    "table": [GET],
    "poll": [get({"token": "<poll_token>"})],
    "stream": [GET],
    "replay": [GET, get({"moment": 1})],
    "report-at-table": [GET, post({"about": "post-1", "text": "Rude"})],
    "record": [GET],
    "coach": [GET],
    "export-result": [GET],
    "share": [get({"page": "/tables/<table_id>/"})],
    "preview-picture": [get({"page": "/tables/<table_id>/"})],
    "join": [POST],
    "leave": [POST],
    "reserve": [post({"keep_for": "<other_name>"})],
    "remove": [post({"name": "<other_name>"})],
    "api:reserve": [post({"name": "<other_name>"})],
    "api:remove": [post({"name": "<other_name>"})],
    "start": [POST],
    "cancel": [POST],
    "fill": [POST],
    "abandon": [POST],
    "same-again": [POST],
    "not-again": [POST],
    "moment": [GET],
    "watched": [post({"through": 1})],
    "add-host": [post({"name": "<other_name>"})],
    "remove-host": [post({"name": "<other_name>"})],
    "api:add_host": [post({"name": "<other_name>"})],
    "api:remove_host": [post({"name": "<other_name>"})],
    "move": [post(move_forms)],
    "preview": [post(move_forms)],
    "ready": [post({"phase": "<phase>", "ready": "yes"})],
    "notes": [post({"square": "hidden AS no"})],
    "follow": [post({"follow": "yes"}), post({"follow": "no"})],
    "play-along": [post({"phase": "<phase>", "vote-0": "lie", "number": "AS", "face": "QD"})],
    "talk": [post({"talk": "Hello"})],
    "mark-read": [post({"room": "table", "number": "1"})],
    "diary": [post({"diary": "Dear diary"})],
    "publish-diary": [POST],
    "use-extension": [post({"phase": "<phase>"})],
    "agree-to-pause": [post({"days": 2})],
    "agree-to-resume": [POST],
    "decline": [POST],
    "resign": [POST],
    "stay": [POST],
    "take-seat": [post({"seat": 0})],
    "api:use_extension": [post({"phase": "<phase>"})],
    "api:agree_to_pause": [post({"days": 2})],
    "api:agree_to_resume": [POST],
    "api:decline": [POST],
    "api:resign": [POST],
    "api:stay": [POST],
    "api:take_seat": [post({"seat": 0})],
    "api:read_table": [GET],
    "api:list_events": [GET],
    "api:follow_table": [GET],
    "api:list_rooms": [GET],
    "api:list_posts": [get(path=f"{ROOMS}/table/posts")],
    "api:post_in_room": [post({"text": "Hello"}, f"{ROOMS}/table/posts")],
    "api:mark_read": [post({"number": 1}, f"{ROOMS}/table/read")],
    "api:read_record": [GET],
    "api:join": [POST],
    "api:leave": [POST],
    "api:start": [POST],
    "api:cancel": [POST],
    "api:fill": [POST],
    "api:abandon": [POST],
    "api:move": [post(api_moves)],
    "api:set_ready": [post(readiness)],
}
LISTS = {
    "home": [GET],
    "lobby": [get({"show": "<shelf>"})],
    "player": [GET],
    "status": [GET],
    # Dealers may know that a private table exists, so their powers are tried on this one alone.
    "desk-tables": [get({"show": "<shelf>", "find": "<table_id>"})],
    "resume": [POST],
    "desk-table": [GET, post({"action": "pause", "pause-reason": "A storm"})],
    "notices": [GET],
    "calendar": [get(path="calendar/<feed_code>.ics")],
    "api:list_tables": [GET],
}

# Called once for each viewer.
NEWCOMER = {"username": "Nia", "email": "nia@example.org", "password1": PASSWORD}
ELSEWHERE = {
    "new-table": [GET, post({"seats": 3, "pace": "brisk"})],
    "practice": [GET, POST],
    "try": [GET, POST],
    "formats": [get(path="formats/hosted/"), post({"delete": "werewolf"}, "formats/hosted/")],
    "new-format": [get({"table": "<table_id>"}, "formats/hosted/new/")],
    "format": [get(path="formats/hosted/vote-out/")],
    "export-format": [get(path="formats/hosted/werewolf/download/")],
    "tool": [get(path="tables/<table_id>/tools/take/")],
    "games": [GET],
    "rules": [GET],
    "guide": [get(path="guide/"), get(path="guide/fair-play/")],
    "standings": [GET, get({"game": "liars-clue"})],
    "export-standings": [get({"format": "csv"})],
    "seasons": [GET],
    "readers": [GET],
    "results": [GET],
    "export-results": [GET],
    "ledger": [GET],
    "desk": [GET],
    "desk-work": [GET],
    "desk-log": [GET],
    "desk-house-rules": [GET, post({"time_zone": "UTC", "registration": "closed"})],
    "desk-members": [GET],
    "desk-member": [GET, post({"action": "suspend", "reason": "Abuse"})],
    "desk-posts": [GET, post({"hide": "", "post": "0.1", "reason": "Abuse"})],
    "reports": [GET, post({"withdraw": "none"})],
    "report-member": [GET, post({"text": "They cheat."})],
    "desk-fair-play": [GET],
    "desk-reports": [GET],
    "desk-report": [get(path="desk/reports/none/")],
    "desk-notes": [post({"note-text": "Warned once."})],
    "desk-apart": [post({"apart-member": "Olga", "apart-reason": "A quarrel"})],
    "desk-speak": [post({"talk": "Play nicely"})],
    "desk-invitations": [GET, post({"people": 2})],
    "invited": [get(path="accounts/invited/wrong/")],
    "recover": [get(path="accounts/recover/wrong/")],
    "desk-seasons": [post({"name": "May", "starts_on": "2030-05-01", "ends_on": "2030-05-31"})],
    "desk-season": [get(path="desk/seasons/may/")],
    "desk-result": [GET],
    "desk-chips": [GET],
    "desk-reversal": [get(path="desk/reverse/0/")],
    "nights": [GET],
    "night": [GET, post({"do": "sign-up"})],
    "cups": [GET],
    "cup": [GET, post({"do": "withdraw"})],
    "play-offs": [get(path="play-offs/may/")],
    "desk-new-cup": [GET],
    "desk-cup": [GET, post({"action": "hold"})],
    "desk-change-cup": [GET],
    "desk-play-offs": [get(path="desk/seasons/may/play-offs/")],
    "away": [GET, post({"first": "2030-03-10", "last": "2030-03-12"})],
    "desk-nights": [GET],
    "desk-new-night": [GET],
    "desk-change-night": [GET],
    "desk-night": [GET, post({"do": "redraw"})],
    "desk-redraw-night": [GET],
    "desk-cancel-night": [GET],
    "desk-stop-series": [GET],
    "desk-away": [GET],
    "health": [GET],
    "clock-health": [GET],
    "manifest": [GET],
    "colours": [get(path="looks/old/colours.css")],
    "icon": [get(path="looks/old/none.png")],
    "welcome": [get(path="accounts/welcome/wrong/"), post(path="accounts/welcome/wrong/")],
    "news": [GET],
    "news-post": [get(path="news/0/")],
    "league-page": [get(path="league/about/")],
    "desk-first-steps": [GET],
    "desk-identity": [GET],
    "desk-crest": [POST],
    "desk-pages": [GET],
    "desk-new-page": [post({"title": "About", "body": "Since 2004.", "preview": ""})],
    "desk-page": [get(path="desk/pages/about/")],
    "desk-remove-page": [post(path="desk/pages/about/remove/")],
    "desk-new-post": [post({"title": "Welcome", "body": "To you all.", "preview": ""})],
    "desk-post": [get(path="desk/news/0/")],
    "desk-act-on-post": [post({"action": "send"}, "desk/news/0/act/")],
    "robots": [GET],
    "api:openapi-json": [GET],
    "api:openapi-view": [GET],
    "api:api-root": [GET],
    "api:list_games": [GET],
    "api:list_formats": [GET],
    "api:open_table": [post({"game": "liars-clue", "seats": 4, "private": True})],
    "api:list_standings": [GET],
    "download-account": [GET],
    "claim-account": [get(path="accounts/claim/wrong/"), post(path="accounts/claim/wrong/")],
    "desk-import": [GET, post({"text": "player,chips,date\n<other_name>,5,2024-03-04"})],
    "desk-reverse-import": [POST],
    "desk-roster": [GET, post({"text": "#1 Nia"}), post({"text": "#7 Nia"})],
    "desk-merge-players": [GET, post({"old": "<other_name>", "new": "#01"})],
    "desk-merge-games": [GET],
    "desk-placeholders": [GET, POST],
    "desk-revoke-claim": [POST],
    "delete-account": [GET, post({"sure": "on"})],
    "profile": [GET, post({"username": "Nia", "time_zone": "UTC", "theme": "dark"})],
    "tokens": [GET, post({"label": "A bot"})],
    "revoke-token": [POST],
    "unsubscribe": [GET, POST],
    "notice-settings": [GET, post({"site": "deal"})],
    "add-device": [POST],
    "renew-device": [POST],
    "remove-device": [post(path="accounts/notices/devices/0/remove/")],
    "calendar-link": [POST],
    "choose-mentions": [post({"wanted": "on"})],
    "service-worker": [GET],
    "desk-webhook": [GET],
    "accounts/signup/": [post(NEWCOMER)],
    "correct-address": [GET],
    "account_signup": [GET],
    "account_login": [GET, post({"login": "<other_name>", "password": "a wrong guess"})],
    "account_logout": [GET, POST],
    "account_inactive": [GET],
    "account_reauthenticate": [GET, post({"password": PASSWORD})],
    "account_request_reauthentication_code": [GET],
    "account_confirm_reauthentication_code": [GET],
    "account_email": [GET, post({"action_add": "", "email": "new@example.org"})],
    "account_email_verification_sent": [GET],
    "account_confirm_email": [get(path="accounts/confirm-email/wrong/")],
    "account_change_password": [GET],
    "account_set_password": [GET],
    "account_reset_password": [GET, post({"email": "<address>"})],
    "account_reset_password_done": [GET],
    "account_reset_password_from_key": [get(path="accounts/password/reset/key/1-wrong/")],
    "account_reset_password_from_key_done": [GET],
    "account_confirm_login_code": [GET],
    "accounts/email/": [GET],
    "socialaccount_connections": [GET, post({"unlink": "discord"})],
    "socialaccount_signup": [GET],
    "confirm-by-provider": [GET],
    "provider-login": [post(path="accounts/with/discord/")],
    "discord_callback": [GET],
    "google_callback": [GET],
    "mfa_index": [GET],
    "mfa_authenticate": [GET],
    "mfa_reauthenticate": [GET],
    "mfa_activate_totp": [GET],
    "mfa_deactivate_totp": [GET],
    "mfa_view_recovery_codes": [GET],
    "mfa_generate_recovery_codes": [GET],
    "mfa_download_recovery_codes": [GET],
    "mfa_list_webauthn": [GET],
    "mfa_add_webauthn": [post({"credential": "{}"})],
    "mfa_login_webauthn": [GET],
    "mfa_reauthenticate_webauthn": [GET],
    "mfa_remove_webauthn": [get(path="accounts/2fa/webauthn/keys/0/remove/")],
    "mfa_edit_webauthn": [get(path="accounts/2fa/webauthn/keys/0/edit/")],
    "admin:index": [GET],
    "admin:login": [GET],
    "admin:logout": [POST],
    "admin:password_change": [GET],
    "admin:password_change_done": [GET],
    "admin:autocomplete": [get({"app_label": "talk", "model_name": "post", "field_name": "diary"})],
    "admin:jsi18n": [GET],
    "admin:view_on_site": [GET],
    "admin:app_list": [get(path="admin/accounts/")],
    "admin:accounts_user_changelist": [GET],
    "admin:accounts_user_add": [GET],
    "admin:accounts_user_history": [GET],
    "admin:accounts_user_delete": [GET],
    "admin:accounts_user_change": [GET, post({"username": "Nia", "is_active": "on"})],
    "admin/accounts/user/<path:object_id>/": [GET],
    "admin/(?P<url>.*)$": [get(path="admin/tables/snapshot/")],
}
EVERY_ROUTE = AT_A_TABLE | LISTS | ELSEWHERE


def url_map(routes=None, prefix="", namespace=""):
    """Each route's pattern, by its name."""
    found = {}
    for route in get_resolver().url_patterns if routes is None else routes:
        pattern = prefix + str(route.pattern)
        if hasattr(route, "url_patterns"):
            inner = f"{namespace}{route.namespace}:" if route.namespace else namespace
            found |= url_map(route.url_patterns, pattern, inner)
        else:
            found[namespace + route.name if route.name else pattern] = pattern
    return found


def requests_to(routes, sight, parts):
    """Each as (method, path, data)."""

    def filled(text):
        if not isinstance(text, str):
            return text
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(parts[part[1]]), text)

    patterns = url_map()
    return [
        (
            call.method,
            "/" + filled(call.path or patterns[name]),
            {key: filled(value) for key, value in data.items()},
        )
        for name, calls in routes.items()
        for call in calls
        for data in (call.data(sight) if callable(call.data) else [call.data])
    ]
