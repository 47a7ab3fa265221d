from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str

from tests.browser.tour import Stop
from tests.conftest import member


def stops(cast, awkward, dealer):
    mover, newcomer = member("Mover"), member("Newcomer")
    EmailAddress.objects.create(user=mover, email=mover.email, primary=True, verified=True)
    EmailAddress.objects.create(user=mover, email=cast[1].email)
    address = EmailAddress.objects.create(user=newcomer, email=newcomer.email, primary=True)
    key = f"{user_pk_to_url_str(newcomer)}-{default_token_generator.make_token(newcomer)}"
    yield Stop("correct-address", None, "/accounts/correct-address/")
    yield Stop("address-changing", mover, "/accounts/email/")
    yield Stop(
        "confirm-link", None, f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/"
    )
    yield Stop("confirm-link-used", None, "/accounts/confirm-email/used/")
    yield Stop("new-password", None, f"/accounts/password/reset/key/{key}/")
    yield Stop("new-password-used", None, "/accounts/password/reset/key/1-used/")
    yield Stop("new-password-set", None, "/accounts/password/reset/key/done/")
    yield Stop("passkeys-and-codes", mover, "/accounts/2fa/")
    yield Stop("account-closed", None, "/accounts/inactive/")
