"""Findings cut down to what fits in attributes. Whole lists come from the actions."""

from .engine.model.findings import NOTE, Json, Kind

# With sentences of a few hundred characters, this stays far below the recorder's 16 KB.
MOST_LISTED = 10

_FIELDS = ("id", "kind", "subject", "summary", "detected_at", "evidence_level", "areas")
_PATTERN_KINDS = (Kind.PATTERN_CONFIRMED, Kind.PATTERN_UNCONFIRMED)


def brief(observation: Json) -> Json:
    fields = {name: observation[name] for name in _FIELDS}
    return fields | {"note": NOTE} if observation["kind"] in _PATTERN_KINDS else fields


def briefs(observations: list[Json]) -> list[Json]:
    return [brief(row) for row in observations[:MOST_LISTED]]
