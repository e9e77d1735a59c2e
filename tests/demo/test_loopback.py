"""The guard is called directly, so that no socket is involved."""

import pytest

from demo.launch import keep_to_loopback


def calls(host):
    return [
        ("socket.connect", (None, (host, 80))),
        ("socket.bind", (None, (host, 80))),
        ("socket.sendto", (None, (host, 80))),
        ("socket.getaddrinfo", (host, 80, 0, 0, 0)),
    ]


@pytest.mark.parametrize("host", ["192.0.2.1", "example.invalid", "0.0.0.0", "", "::"])
def test_only_loopback_gets_past_the_guard(host):
    for call in calls("127.0.0.1") + calls("::1") + calls("localhost"):
        keep_to_loopback(*call)
    for call in calls(host):
        with pytest.raises(OSError, match="keeps to loopback"):
            keep_to_loopback(*call)
