import pytest

from tests.smtp import mail_server


@pytest.fixture
def mailbox(db, settings):
    """The site as it is with EMAIL_URL."""
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
    with mail_server(settings) as box:
        yield box
