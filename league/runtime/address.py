"""Where the site listens."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Self

from django.core.exceptions import ImproperlyConfigured


@dataclass(frozen=True)
class Address:
    ip: IPv4Address | IPv6Address
    port: int

    @classmethod
    def parse(cls, host: str, port: str) -> Self:
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise ImproperlyConfigured("--port must be a whole number from 1 to 65535.")
        try:
            found = [ip_address(each[4][0]) for each in socket.getaddrinfo(host, None)]
        except (OSError, ValueError):
            raise ImproperlyConfigured("--host must be an address of this machine.") from None
        return cls(min(found, key=lambda ip: ip.version), int(port))

    @property
    def url(self) -> str:
        """The URL at which this machine can reach it."""
        if self.ip.version == 6:
            return f"http://[{'::1' if self.ip.is_unspecified else self.ip}]:{self.port}"
        return f"http://{'127.0.0.1' if self.ip.is_unspecified else self.ip}:{self.port}"

    @contextmanager
    def lock_port(self) -> Iterator[None]:
        """Refuses a busy port, which Granian would share with another site (SO_REUSEPORT).

        The TCP bind finds a server that is listening. The UDP port of the same number is the lock:
        without it, two sites that start within seconds of each other both serve on one port.
        """
        family = socket.AF_INET6 if self.ip.version == 6 else socket.AF_INET
        with socket.socket(family, socket.SOCK_DGRAM) as lock:
            try:
                socket.create_server((str(self.ip), self.port), family=family).close()
                lock.bind((str(self.ip), self.port))
            except OSError as error:
                reason = os.strerror(error.errno or 0)
                raise ImproperlyConfigured(
                    f"Cannot listen on port {self.port} of {self.ip}: {reason}. "
                    "Choose another with --port or --host."
                ) from None
            yield
