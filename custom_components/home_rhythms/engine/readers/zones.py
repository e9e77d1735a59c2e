"""Finds the home's time zone."""

from zoneinfo import ZoneInfo, available_timezones

from ..text import refusal
from .refusals import quoted


def find_zone(name: str) -> ZoneInfo:
    """The zone of that name, in any letter case and with spaces or underscores."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        for known in available_timezones():
            if known.lower() == name.strip().lower().replace(" ", "_"):
                return ZoneInfo(known)
    raise refusal("unknown_time_zone.named", value=quoted(name))


def machine_zone() -> str:
    """The name of this machine's zone."""
    # Home Assistant always names its zone, and so need not have this library.
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):
        raise refusal("unknown_time_zone.machine", value="") from None
