"""One page of each kind of finding with its picture, for the panel, the card and the report.

Each page is `{"rows": [...], "total": n}`, and holds nothing that is not drawn.
"""

from collections.abc import Callable, Iterable
from typing import Any

from ..detectors.rhythms.rhythm import IRREGULAR
from ..detectors.trends import trend_behind
from ..extract.taxonomy import UPTIME, source_of
from ..memory.facts.conflicts import conflicts
from ..memory.facts.model import Predicate, Source
from ..model.findings import DEVIATIONS, Json, Kind, Observation
from ..scene import Scene
from ..scoring.episodes import Episode
from ..suggestions import can_draft
from ..suggestions.suggestion import Suggestion
from ..text import capitalised
from .facts import conflict_sides, get_facts
from .lists import page
from .observations import observation_json
from .occupancy import activity, heat_map
from .patterns import list_patterns, pattern_detail
from .rhythms import actogram, list_rhythms
from .sequences import list_sequences
from .signatures import list_signatures, signature_chart
from .suggestions import list_suggestions

# Enough to recognise the change by. Its summary says how many there are in all.
MOST_FACTS_A_CONFLICT = 20

_HABITS = (Predicate.USUAL_DAY, Predicate.USUAL_TIME, Predicate.USUAL_HOURS, Predicate.USUAL_DRAW)
_FACT_FIELDS = ("id", "text", "source", "confidence", "valid_from", "valid_to", "note", "rejected")
# What the form that corrects a fact begins with.
_OWN_FACT_FIELDS = ("subject", "predicate", "value", "occasion")


FINDING_GROUPS: dict[str, Callable[[Observation, bool], bool]] = {
    "open": lambda row, dismissed: not dismissed and row.closed_at is None,
    "earlier": lambda row, dismissed: (
        not dismissed and row.closed_at is not None and not row.kind.traits.about_pattern
    ),
    "patterns": lambda row, dismissed: not dismissed and row.kind.traits.about_pattern,
    "trends": lambda row, dismissed: not dismissed and row.kind is Kind.TREND,
    "open_trends": lambda row, dismissed: (
        not dismissed and row.kind is Kind.TREND and row.closed_at is None
    ),
    "dismissed": lambda row, dismissed: dismissed,
}


def findings_page(scene: Scene, *, group: str, offset: int, limit: int) -> Json:
    """The observations of one of `FINDING_GROUPS`, newest first; if open, the urgent first."""
    belongs, ledger = FINDING_GROUPS[group], scene.ledger
    rows = [
        row for row in ledger.observations.values() if belongs(row, ledger.is_dismissed(row.id))
    ]
    if group == "earlier":
        rows = [row for row in rows if trend_behind(scene, row) is None]
    rows.sort(key=lambda row: (-row.detected_at, row.id))
    if group == "open":
        rows.sort(key=lambda row: -row.kind.traits.urgency)
    return _page([finding_json(scene, row.id) for row in page(rows, offset, limit)], len(rows))


def patterns_page(scene: Scene, **query: Any) -> Json:
    """Patterns, each with its histogram of delays. Takes the keywords of `list_patterns`."""
    found = list_patterns(scene, **query)
    rows = [
        _without(pattern_detail(scene, row["id"]), "variants")
        | {"draftable": can_draft(scene, row["id"])}
        for row in found["patterns"]
    ]
    return _page(rows, found["total"])


def sequences_page(scene: Scene, **query: Any) -> Json:
    """Sequences, through the day. Takes the keywords of `list_sequences`."""
    found = list_sequences(scene, **query)
    return _page([_without(row, "pattern_ids") for row in found["sequences"]], found["total"])


def suggestions_page(scene: Scene, suggestions: Iterable[Suggestion], **query: Any) -> Json:
    """Suggestions, the best first. Takes the keywords of `list_suggestions`."""
    found = list_suggestions(scene, suggestions, **query)
    return _page(found["suggestions"], found["total"])


def routines_page(scene: Scene, *, days: int, offset: int, limit: int, **query: Any) -> Json:
    """Routines, each as an actogram with its dormancy. Takes the keywords of `list_rhythms`.

    By salience alone, the busiest sensors would fill the first pages with noise. So dormant
    routines lead, and irregular ones come last.
    """
    found = list_rhythms(scene, **query)
    stopped = {
        scene.subject_id(row.subject)
        for row in scene.ledger.all_ongoing()
        if row.kind is Kind.DORMANT
    }
    ordered = sorted(
        found["rhythms"],
        key=lambda row: (row["event"] not in stopped, row["pattern_type"] == IRREGULAR),
    )
    rows = [
        actogram(scene, row["event"], days) | {"finding": finding_json(scene, row["dormancy_id"])}
        for row in page(ordered, offset, limit)
    ]
    return _page(rows, found["total"])


def event_to_draw(scene: Scene, entity_id: str, word: str | None) -> str:
    """The event type with this word or, with none, the entity's first that has a rhythm.

    If none has a rhythm, it is the entity's first event type.
    """
    if word:
        return f"{entity_id}:{word}"
    events = [f"{entity_id}:{word}" for word in source_of(scene.find(entity_id)).words]
    rhythmic = {row["event"] for row in list_rhythms(scene, entity_id=entity_id)["rhythms"]}
    return min(events, key=lambda event: event not in rhythmic, default=entity_id)


def rooms_page(scene: Scene, *, area: str | None = None, offset: int, limit: int) -> Json:
    """The whole home and then its areas, by name: each one's heat map, state and deviation."""
    states, names = activity(scene), scene.area_names()
    places = [
        place
        for place, state in states.items()
        if state["reason"] != "no_sensors" and area in (None, place)
    ]
    places.sort(key=lambda place: "" if place is None else names[place].casefold())
    rows = [
        _without(week_and_today(scene, place), "entity_ids")
        | {
            "state": states[place]["state"],
            "reason": states[place]["reason"],
            "finding": finding_json(scene, states[place]["observation_id"]),
        }
        for place in page(places, offset, limit)
    ]
    return _page(rows, len(places))


def week_and_today(scene: Scene, area: str | None) -> Json:
    """The part of a heat map that is drawn, with the `hour` that it now is."""
    found = _without(heat_map(scene, area), "someone_home", "nobody_home")
    return found | {"hour": scene.clock.local(scene.now).hour}


def appliances_page(scene: Scene, *, days: int, offset: int, limit: int, **query: Any) -> Json:
    """Sensors' charts, those that deviate first. Takes the keywords of `list_signatures`."""
    found = list_signatures(scene, **query)
    ordered = sorted(found["signatures"], key=lambda row: row["state"] != "changed")
    rows = []
    for row in page(ordered, offset, limit):
        chart = _without(signature_chart(scene, row["entity_id"], days), "usual", "measures")
        ongoing = next((one["id"] for one in chart["deviations"] if one["end"] is None), None)
        rows.append(chart | {"finding": finding_json(scene, ongoing)})
    return _page(rows, found["total"])


def facts_page(scene: Scene, **query: Any) -> Json:
    """Facts, with only the fields that are shown. Takes the keywords of `get_facts`."""
    found = get_facts(scene, **query)
    rows = [
        _only(row, *_FACT_FIELDS, *(_OWN_FACT_FIELDS if row["source"] == Source.USER else ()))
        for row in found["facts"]
    ]
    return _page(rows, found["total"])


def timeline_page(scene: Scene, *, offset: int, limit: int) -> Json:
    """Each habit with its `versions`, oldest first. Trends lead, and then the latest changes."""
    facts = [
        row
        for predicate in _HABITS
        for row in get_facts(scene, predicate=predicate, history=True)["facts"]
        if not row["rejected"]
    ]
    successors = {row["previous"]["id"]: row for row in facts if row["previous"]}
    habits = [[row] for row in facts if not row["previous"]]
    for versions in habits:
        while successor := successors.pop(versions[-1]["id"], None):
            versions.append(successor)
    habits.sort(
        key=lambda versions: (versions[-1]["subject_name"].casefold(), versions[-1]["text"])
    )
    habits.sort(key=_last_change, reverse=True)
    habits.sort(key=lambda versions: versions[-1]["predicate"] != Predicate.USUAL_DAY)
    rows = [
        _topic(scene, versions[-1])
        | {"versions": [_only(row, "value_text", "valid_from", "valid_to") for row in versions]}
        for versions in page(habits, offset, limit)
    ]
    return _page(rows, len(habits))


def _topic(scene: Scene, fact: Json) -> Json:
    name, (entity_id, _, word) = fact["subject_name"], fact["subject"].partition(":")
    if word and fact["entity_ids"] and (entity := scene.history.store.entities.find(entity_id)):
        name = scene.text.say("event.does", entity=entity, word=word)
    return {"name": capitalised(name), **_only(fact, "predicate", "weekdays")}


def _last_change(versions: list[Json]) -> str:
    last = versions[-1]
    return str(last["valid_to"] or (last["valid_from"] if last["previous"] else ""))


def conflicts_page(scene: Scene, *, settled: bool = False, offset: int, limit: int) -> Json:
    """The conflicts that await review, or those that are settled, the latest first.

    One change of habit may contradict several facts: `total`, of which the first are in `facts`.
    """
    shown = scene.ledger.shown(conflicts(scene))
    found = [row for row in shown if (row.closed_at is not None) == settled]
    found.sort(key=lambda row: (-(row.closed_at or row.detected_at), row.started_at, row.id))
    rows = []
    for conflict in page(found, offset, limit):
        sides = conflict_sides(scene, conflict)
        facts = [
            _topic(scene, new) | _only(new, "value_text", "note") | {"old_text": old["value_text"]}
            for old, new in sides[:MOST_FACTS_A_CONFLICT]
        ]
        rows.append(
            {
                "id": conflict.id,
                "summary": scene.summary(conflict),
                "resolution": conflict.resolution,
                "facts": facts,
                "total": len(sides),
            }
        )
    return _page(rows, len(found))


def followed_page(scene: Scene, *, offset: int, limit: int) -> Json:
    """The followed entities, by name."""
    entities = [
        entity
        for entity in scene.history.store.entities.values()
        if entity.followed and entity.entity_id != UPTIME
    ]
    entities.sort(key=lambda entity: (entity.name.casefold(), entity.key))
    rows = [
        {"entity_id": entity.entity_id, "name": entity.name, "area_name": entity.area_name}
        for entity in page(entities, offset, limit)
    ]
    return _page(rows, len(entities))


def finding_json(scene: Scene, observation_id: str | None) -> Json | None:
    """An observation as its card needs it, or None for no id."""
    if observation_id is None:
        return None
    observation = scene.ledger.observations[observation_id]
    episode = scene.shelf(Episode).get(observation_id) if observation.kind in DEVIATIONS else None
    is_open_fault = observation.kind is Kind.SENSOR_FAULT and observation.closed_at is None
    return observation_json(scene, observation) | {
        "acceptable": is_open_fault or (episode is not None and episode.normal_at is None),
        "note": scene.text.say("note") if observation.kind.traits.about_pattern else None,
    }


def _only(row: Json, *fields: str) -> Json:
    return {name: row[name] for name in fields}


def _without(row: Json, *fields: str) -> Json:
    return {name: value for name, value in row.items() if name not in fields}


def _page(rows: list[Any], total: int) -> Json:
    return {"rows": rows, "total": total}
