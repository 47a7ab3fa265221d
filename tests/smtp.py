"""A real mail server on the loopback."""

import asyncio
import email
import email.policy
import threading
from contextlib import contextmanager

from aiosmtpd.smtp import SMTP

HANG = "no answer"


class Mailbox:
    def __init__(self):
        self.refuses = set()
        self.answers = {}
        """What it says to MAIL, RCPT or DATA, in place of taking the letter."""
        self.letters = []
        self.tries = 0

    async def handle_MAIL(self, _server, _session, envelope, address, _options):
        self.tries += 1
        envelope.mail_from = address
        return await self._answer("MAIL") or "250 OK"

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        envelope.rcpt_tos.append(address)
        return await self._answer("RCPT") or "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        if self.refuses & {*envelope.rcpt_tos}:
            return "451 Try again later"
        if answer := await self._answer("DATA"):
            return answer
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.letters.append((envelope.rcpt_tos, letter))
        return "250 OK"

    async def _answer(self, command):
        if self.answers.get(command) == HANG:
            await asyncio.Event().wait()  # Until the sender hangs up.
        return self.answers.get(command)

    @property
    def reached(self):
        return sorted(to for recipients, _letter in self.letters for to in recipients)


@contextmanager
def mail_server(settings):
    # aiosmtpd's own controller cannot let the system choose a port.
    box, loop = Mailbox(), asyncio.new_event_loop()
    listening = loop.create_server(lambda: SMTP(box, hostname="test", loop=loop), "127.0.0.1", 0)
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.sockets[0].getsockname()

    async def close():
        server.close()
        await asyncio.gather(
            *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
        )

    try:
        yield box
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
