"""Settings, sizes and every finding, with no name and no clue to when people are home.

Fields are let in by name, so one that a report gains later stays out. No date, time of day,
weekday or sentence is among them.
"""

from collections.abc import Iterable
from dataclasses import asdict

from ..model.findings import Json
from ..scene import Scene
from ..store.schema import FORMAT_VERSION
from .observations import list_observations
from .patterns import list_patterns
from .rhythms import list_rhythms

_PATTERN_FIELDS = (
    *("status", "lag_window_seconds", "raw_count", "anchor_count", "anchor_hits"),
    *("expected_count", "p_value", "corrected_threshold", "trivial_reason", "dismissed"),
    *("evidence_level", "note"),
)
_RHYTHM_FIELDS = (
    *("pattern_type", "dormant", "mean_interval_days", "std_interval_days"),
    *("coefficient_of_variation", "sample_count", "pattern_version", "confidence"),
)
_OBSERVATION_FIELDS = ("kind", "open", "resolution", "dismissed", "evidence_level")


class _Pseudonyms:
    """Numbers in order of first use, which unlike hashes cannot be matched against guesses."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def area(self, name: str | None) -> str | None:
        return name and f"area_{self._number(name)}"

    def entity(self, name: str) -> str:
        """For an entity id or an event type."""
        entity_id, colon, word = name.partition(":")
        return f"{entity_id.partition('.')[0]}.entity_{self._number(entity_id)}{colon}{word}"

    def _number(self, name: str) -> int:
        return self._numbers.setdefault(name, len(self._numbers) + 1)


def diagnosis(scene: Scene) -> Json:
    """The settings, sizes, entities and findings, with pseudonyms in place of names."""
    store, settings, names = scene.history.store, scene.settings, _Pseudonyms()
    return {
        "settings": {
            # That someone lives alone is not for a public report.
            **{name: value for name, value in asdict(settings).items() if name != "residents"},
            "away_entity": settings.away_entity and names.entity(settings.away_entity),
            "bedrooms": [*map(names.area, settings.bedrooms)],
            "bathrooms": [*map(names.area, settings.bathrooms)],
            "bed_sensors": [*map(names.entity, settings.bed_sensors)],
            "decay_rates": sorted(settings.decay_rates.values()),
            "watches": [{"kind": row.kind, "events": len(row.events)} for row in settings.watches],
        },
        "sizes": {
            "format_version": FORMAT_VERSION,
            "bytes": store.size_bytes(),
            "events": store.timeline.event_count(),
            "entities": len(store.entities),
        },
        "entities": [
            {
                "entity": names.entity(entity.entity_id),
                "device_class": entity.device_class,
                "unit": entity.unit,
                "area": names.area(entity.area),
                "followed": entity.followed,
                "has_flooded": entity.flooded_at is not None,
            }
            for _, entity in sorted(store.entities.items())
        ],
        "patterns": [
            _only(row, _PATTERN_FIELDS) | {f: names.entity(row[f]) for f in ("event_a", "event_b")}
            for row in list_patterns(scene, include_dismissed=True)["patterns"]
        ],
        "rhythms": [
            _only(row, _RHYTHM_FIELDS) | {"event": names.entity(row["event"])}
            for row in list_rhythms(scene)["rhythms"]
        ],
        "observations": [
            _only(row, _OBSERVATION_FIELDS)
            | {
                "entities": [names.entity(entity_id) for entity_id in row["entity_ids"]],
                "areas": [names.area(area) for area in row["areas"]],
                "magnitude": row["details"].get("magnitude"),
            }
            for row in list_observations(scene, include_dismissed=True)["observations"]
        ],
    }


def _only(row: Json, fields: Iterable[str]) -> Json:
    return {name: row[name] for name in fields}
