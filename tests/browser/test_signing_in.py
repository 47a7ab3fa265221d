"""What only a browser can show: a passkey, and the way to a provider under the security policy."""

from playwright.sync_api import expect

from tests.conftest import PASSWORD
from tests.league.sign_in.stand_in import stand_in_for_providers

DEVICE = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def sign_out(page):
    page.goto("/accounts/profile/")
    press(page, "Sign out")
    page.goto("/accounts/login/?next=/accounts/2fa/")


def test_a_passkey_signs_in_alone_or_after_the_password(visit, cast):
    page = visit(cast[0], "/accounts/2fa/webauthn/add/")
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": DEVICE})
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Go on")
    page.get_by_label("Name").fill("My phone")
    page.get_by_label("Name").press("Enter")
    expect(page.locator("#codes li")).to_have_count(10)

    sign_out(page)
    press(page, "Sign in with a passkey")
    expect(page.get_by_text("Last used")).to_be_visible()

    sign_out(page)
    devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": False})
    press(page, "Sign in with a passkey")
    expect(page.get_by_role("alert")).to_contain_text("No passkey was used")
    devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": True})
    page.get_by_label("Name or mail address").fill("Ada")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    press(page, "Use a passkey")
    expect(page.get_by_text("Last used")).to_be_visible()


def test_a_newcomer_comes_by_discord_without_scripts(visit, settings, monkeypatch):
    with stand_in_for_providers(settings, monkeypatch):
        page = visit(None, "/accounts/signup/?next=/accounts/profile/", scripts=False)
        press(page, "Continue with Discord")
        expect(page.get_by_label("Name")).to_have_value("Nia")
        press(page, "Sign up")
        expect(page.get_by_role("link", name="Linked accounts")).to_be_visible()
