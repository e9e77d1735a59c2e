"""The field of a watch's form in which a sequence is chosen.

A choice's value is the watch's own fields as JSON, so one whose sequence is gone can still be kept.
"""

import json
from collections.abc import Mapping
from typing import Any, Final

from homeassistant.helpers import selector

from ..engine.report.sequences import list_sequences
from ..engine.report.watches import event_name
from ..engine.scene import Scene
from .watch_schema import (
    CONF_AFTER,
    CONF_EVENTS,
    CONF_NOT_AFTER,
    CONF_NOT_BEFORE,
    CONF_STEP_SECONDS,
    WATCH_SCHEMA,
)

CONF_SEQUENCE: Final = "sequence"
_FIELDS = (CONF_AFTER, CONF_EVENTS, CONF_STEP_SECONDS, CONF_NOT_BEFORE, CONF_NOT_AFTER)


def choice_of(watch: Mapping[str, Any]) -> str:
    """Return the value that stands for a watch's steps and hours."""
    return json.dumps({name: watch[name] for name in _FIELDS if watch.get(name)})


def offered_sequences(scene: Scene, watch: Mapping[str, Any]) -> list[selector.SelectOptionDict]:
    """Return the steps that a watch has so far, if any, and then each confirmed sequence."""
    labels = {}
    if CONF_EVENTS in watch:
        labels[choice_of(watch)] = _in_words(scene, [*watch[CONF_AFTER], *watch[CONF_EVENTS]])
    for row in list_sequences(scene, status="confirmed")["sequences"]:
        label = f"{row['title']}: {_in_words(scene, row['events'])}"
        labels[choice_of(WATCH_SCHEMA(row["watch"]))] = label
    return [{"value": value, "label": label} for value, label in labels.items()]


def _in_words(scene: Scene, steps: list[str]) -> str:
    return " → ".join(event_name(scene, step) for step in steps)
