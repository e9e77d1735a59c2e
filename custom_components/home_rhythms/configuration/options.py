"""Every option with its limits, in the sections in which the form shows it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final

import voluptuous as vol
from homeassistant.const import PERCENTAGE, Platform, UnitOfTime
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import selector

from ..engine.extract.taxonomy import DOMAINS
from ..engine.memory.facts import PREDICATES
from ..engine.model.days import RoomRole
from ..engine.model.settings import MAX_SALIENCE_WEIGHT, RHYTHM_TYPES, Settings
from ..ingest.selection import SITE_OPTIONS, Selection
from ..notifications.choice import TARGET_FIELDS, Choice

# Those whose state can say "away".
AWAY_DOMAINS: Final = ["binary_sensor", "input_boolean", "person", "switch"]
ANSWER_IN_ASSIST: Final = "answer_in_assist"
PROGRAM_USERS: Final = "program_users"
DECAY_RATES: Final = "decay_rates"
ROLE_OPTIONS: Final = {"bedrooms": RoomRole.BEDROOM, "bathrooms": RoomRole.BATHROOM}
"""The options that list areas, with the role that each gives them."""

DEFAULTS: Final[Mapping[str, Any]] = {
    name: list(value) if isinstance(value, tuple) else value
    for name, value in {**asdict(Selection()), **asdict(Settings()), **asdict(Choice())}.items()
} | {ANSWER_IN_ASSIST: True}


def _number(low: float, high: float, unit: str | None = None, *, whole: bool = False) -> Any:
    config = selector.NumberSelectorConfig(
        min=low, max=high, step=1 if whole else "any", mode=selector.NumberSelectorMode.BOX
    )
    if unit:
        config["unit_of_measurement"] = unit
    # The selector alone lets NaN through.
    checks = selector.NumberSelector(config), vol.Range(low, high)
    return vol.All(*checks, vol.Coerce(int)) if whole else vol.All(*checks)


def _several(options: list[str], translation_key: str | None = None) -> selector.SelectSelector:
    config = selector.SelectSelectorConfig(options=options, multiple=True)
    if translation_key:
        config["translation_key"] = translation_key
    return selector.SelectSelector(config)


def _targets(verb: str) -> dict[str, Any]:
    return {
        f"{verb}_entities": selector.EntitySelector({"domain": sorted(DOMAINS), "multiple": True}),
        f"{verb}_areas": selector.AreaSelector({"multiple": True}),
        f"{verb}_labels": selector.LabelSelector({"multiple": True}),
        f"{verb}_domains": _several(sorted(DOMAINS)),
    }


_FLAG = selector.BooleanSelector()
_RATE = _number(0, 10)

NOTIFICATION_FIELDS: Final[Mapping[str, Any]] = {
    # The form offers the targets that exist. One that is gone for now is still a valid option.
    **dict.fromkeys(TARGET_FIELDS, vol.Schema([cv.entity_domain(Platform.NOTIFY)])),
    "escalation_minutes": _number(1, 720, UnitOfTime.MINUTES, whole=True),
    "quiet_from": selector.TimeSelector(),
    "quiet_until": selector.TimeSelector(),
    "weekly_summary": _FLAG,
}

# The limits are judgements, set wide: they keep out slips of the hand, and recommend nothing.
SECTIONS: Final[Mapping[str, Mapping[str, Any]]] = {
    "general": {
        "enabled": _FLAG,
        "false_alarms_per_month": _number(0.1, 30),
        "away_entity": selector.EntitySelector({"domain": AWAY_DOMAINS}),
        "visits_expected": _FLAG,
        "battery_low_percent": _number(1, 80, PERCENTAGE),
        ANSWER_IN_ASSIST: _FLAG,
    },
    "notifications": NOTIFICATION_FIELDS,
    "follow": {"follow_usual": _FLAG, **_targets("follow")},
    "exclude": _targets("exclude"),
    "sites": {
        **dict.fromkeys(
            SITE_OPTIONS, selector.EntitySelector({"domain": sorted(DOMAINS), "multiple": True})
        ),
        # The form offers the users that exist.
        PROGRAM_USERS: vol.Schema([str]),
    },
    "days": {
        **dict.fromkeys(ROLE_OPTIONS, selector.AreaSelector({"multiple": True})),
        "bed_sensors": selector.EntitySelector({"domain": "binary_sensor", "multiple": True}),
        "residents": _number(0, 20, whole=True),
    },
    "patterns": {
        "max_lag_minutes": _number(0.25, 240, UnitOfTime.MINUTES),
        # Fewer than five cannot be told from chance, so the floor only goes up.
        "min_occurrences": _number(5, 1000, whole=True),
        "alpha": _number(0.0001, 0.2),
        "validation_hours": _number(1, 720, UnitOfTime.HOURS),
        "discovery_days": _number(7, 120, UnitOfTime.DAYS, whole=True),
    },
    "rhythms": {
        "rhythm_types": _several(list(RHYTHM_TYPES), "rhythm_type"),
        "max_variation": _number(0.05, 1),
        "dormancy": _FLAG,
        "bursts": _FLAG,
        "salience_weight": _number(0, 1),
        "salience_override": _FLAG,
        "predict_next_window": _FLAG,
    },
    "upkeep": {
        "interval_hours": _number(1, 168, UnitOfTime.HOURS, whole=True),
        "stale_after_intervals": _number(1, 30, whole=True),
        "retention_days": _number(30, 3650, UnitOfTime.DAYS, whole=True),
        "decay_rate": _RATE,
    },
}
RATE_FIELDS: Final[Mapping[str, Any]] = dict.fromkeys(PREDICATES, _RATE)

_SCHEMA = vol.Schema(
    {
        **{vol.Optional(name): rule for part in SECTIONS.values() for name, rule in part.items()},
        vol.Optional(DECAY_RATES): {vol.Optional(name): rule for name, rule in RATE_FIELDS.items()},
    },
    extra=vol.REMOVE_EXTRA,
)


class ConflictingOptions(vol.Invalid):
    """Options that do not go together. The message is a translation key."""


def valid_options(options: object) -> dict[str, Any]:
    """Return the known options that differ from their defaults, or raise `vol.Invalid`."""
    given: dict[str, Any] = _SCHEMA(options)
    full = {**DEFAULTS, **given}
    if full["salience_weight"] > MAX_SALIENCE_WEIGHT and not full["salience_override"]:
        raise ConflictingOptions("salience_needs_override")
    if full["retention_days"] < full["discovery_days"]:
        raise ConflictingOptions("retention_too_short")
    first, second = (set(full[name]) for name in TARGET_FIELDS)
    if second and (not first or first & second):
        raise ConflictingOptions("escalation_needs_another")
    placed = [entity_id for name in SITE_OPTIONS for entity_id in set(full[name])]
    if len(placed) > len(set(placed)):
        raise ConflictingOptions("two_sites")
    if set(full["bedrooms"]) & set(full["bathrooms"]):
        raise ConflictingOptions("two_roles")
    for kind in ("entities", "areas", "labels", "domains"):
        if set(full[f"follow_{kind}"]) & set(full[f"exclude_{kind}"]):
            raise ConflictingOptions("followed_and_left_out")
    return {name: value for name, value in given.items() if value != DEFAULTS[name]}
