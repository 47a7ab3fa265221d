from django.utils import timezone

from games.engine.phrases import phrase
from games.notices import feed, outbox
from games.notices.models import Device, Webhook
from tests.browser.tour import Stop


def stops(cast, awkward, dealer):
    ada = cast[0]
    outbox.prompt_players()
    outbox.notify(
        [ada], "tour", phrase("The roll call for {night} is open.", night="<b>Friday</b>"), "/"
    )
    feed.renew_feed(ada)
    # With no real addresses, so that nothing can be sent to either.
    Device.objects.create(user=ada, endpoint="none", digest="0" * 64, created_at=timezone.now())
    Webhook.objects.create(due_at=timezone.now(), is_dead=True)
    yield Stop("notices", ada, "/notices/")
    yield Stop("no-notices", dealer, "/notices/")
    yield Stop("notice-settings", ada, "/accounts/notices/")
    yield Stop("share", ada, "/share/?page=/standings/")
    yield Stop("desk-webhook", dealer, "/desk/webhook/")
