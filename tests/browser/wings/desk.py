from games.moderation import invitations, suspension
from tests.browser.tour import Stop
from tests.conftest import member


def stops(cast, awkward, dealer):
    rowdy = member("Rowdy")
    suspension.suspend_member(dealer, rowdy, "Kept shouting.")
    invitations.create_invitation(dealer, 3)
    yield Stop("desk", dealer, "/desk/")
    yield Stop("desk-log", None, "/desk/log/")
    yield Stop("desk-house-rules", dealer, "/desk/house-rules/")
    yield Stop("desk-members", dealer, "/desk/members/")
    yield Stop("desk-member", dealer, f"/desk/members/{rowdy.gambler_number}/")
    yield Stop("desk-invitations", dealer, "/desk/invitations/")
    yield Stop("recover", None, f"/accounts/recover/{invitations.offer_recovery(dealer, rowdy)}/")
