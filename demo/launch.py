"""Runs Home Assistant so that it listens on loopback and talks to loopback, and nowhere else."""

import errno
import os
import signal
import sys
from ipaddress import ip_address
from threading import Thread
from typing import Any, NoReturn
from unittest.mock import Mock

from aiohttp.resolver import ThreadedResolver

CALLS_OUT = frozenset({"analytics", "cloud", "marketplace"})
# Only a microphone needs these, and installing them can take a C++ compiler.
AUDIO_MODULES = ("pymicro_vad", "pyspeex_noise")
_SOCKET_EVENTS = frozenset({"socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"})
_LOOKUP_EVENTS = frozenset({"socket.getaddrinfo", "socket.gethostbyname"})


def keep_to_loopback(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook that stops a socket call before it is made."""
    if event in _SOCKET_EVENTS and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in _LOOKUP_EVENTS:
        host = arguments[0]
    else:
        return
    try:
        if host == "localhost" or ip_address(host).is_loopback:
            return
    except ValueError:
        pass
    raise OSError(errno.ENETUNREACH, f"The demo keeps to loopback, and {host!r} is not on it")


class _PlainResolver(ThreadedResolver):
    """Home Assistant's own resolver asks DNS from C, past the hook, and starts multicast DNS."""

    async def real_close(self) -> None:
        await self.close()


def _end_with_parent() -> None:
    """The parent holds our input open, so even one that is killed leaves nothing running."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


def main() -> NoReturn:
    Thread(target=_end_with_parent, daemon=True).start()
    sys.addaudithook(keep_to_loopback)
    # HACS installs no wheel, so the integration must work without one.
    sys.modules["home_rhythms_engine"] = None  # type: ignore[assignment]
    sys.modules.update(dict.fromkeys(AUDIO_MODULES, Mock()))

    from homeassistant import __main__ as entry
    from homeassistant import bootstrap
    from homeassistant.components import network
    from homeassistant.helpers import aiohttp_client

    bootstrap.DEFAULT_INTEGRATIONS.difference_update(CALLS_OUT)
    bootstrap.DEFAULT_INTEGRATIONS_RECOVERY_MODE.difference_update(CALLS_OUT)
    vars(aiohttp_client)["_async_make_resolver"] = lambda hass: _PlainResolver(hass.loop)
    vars(network.util)["async_get_source_ip"] = lambda target_ip: "127.0.0.1"
    sys.exit(entry.main())


if __name__ == "__main__":
    main()
