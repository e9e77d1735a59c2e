"""Names that the integration's modules share."""

import logging
from typing import Final

from homeassistant.util.signal_type import SignalType

from .engine.model.findings import Json

DOMAIN: Final = "home_rhythms"
NAME: Final = "Home Rhythms"
LOGGER = logging.getLogger(__package__)

STORE_FILE: Final = "home_rhythms.db"
PANEL_PATH: Final = "home-rhythms"
SUBENTRY_WATCH: Final = "watch"

AREA_PREFIX: Final = "area_"
"""Before an area's id, in its device's identifier and its sensors' unique ids."""
WATCH_PREFIX: Final = "watch_"
"""Before a watch's id, in its device's identifier and its sensor's unique id."""
WATCH_STATES: Final = ("learning", "waiting", "done", "late", "cannot_tell")

ATTR_HOUR12: Final = "hour12"
"""The field of a request that asks for "8:05 pm" in its sentences, in place of "20:05"."""
ATTR_LANGUAGE: Final = "language"

SIGNAL_OBSERVATION: SignalType[Json] = SignalType(f"{DOMAIN}_observation")
"""Carries each new observation that should be announced, as `observation_json` gives it."""
SIGNAL_GOT_UP: SignalType[Json] = SignalType(f"{DOMAIN}_got_up")
"""Carries today's row of `days`, once a morning."""
SIGNAL_ALERT: SignalType[str, Json] = SignalType(f"{DOMAIN}_alert")
"""Carries each `AlertChange` that should be announced, and the alert as `alert_json` gives it."""
