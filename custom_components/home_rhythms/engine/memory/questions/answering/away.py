"""When the whole household was away for a day or more."""

from ....detectors.days import days_between, first_day, left_at
from ....history.absences import TRIP_SECONDS, trips
from ....model.clock import HOUR
from ....model.spans import Spans
from ....scene import Scene
from ..answer import cannot_answer

# Someone who is in for no longer than this, between two nights of an empty home, is a visitor.
VISIT_SECONDS = 5 * HOUR
# A night is spent elsewhere if the home is empty at this time.
_NIGHT_SECONDS = 4 * HOUR


def has_phones(scene: Scene) -> bool:
    """Whether everyone's whereabouts are followed, so that the days need not have been read."""
    needed = 1 if scene.settings.away_entity else scene.history.residents
    return 0 < needed <= len(scene.history.presence_keys)


def absences(scene: Scene, allowed: frozenset[int]) -> Spans:
    """Every absence on record. One that goes on ends now. Refuses if that may not be told."""
    history = scene.history
    if has_phones(scene):
        _require({*history.presence_keys}, allowed)
        begins = min(history.first_seen(key) or scene.now for key in history.presence_keys)
        return trips(history, max(begins, history.kept_since))
    days = days_between(scene, first_day(scene), scene.clock.day(scene.now))
    _require({key for day in days for key in day.entities}, allowed)
    empty = [span for day in days for span in day.absences]
    return _whole_trips(scene, Spans.of([*empty, (left_at(scene) or scene.now, scene.now)]))


def _require(keys: set[int], allowed: frozenset[int]) -> None:
    if not keys or not keys <= allowed:
        raise cannot_answer("answer.unknown_thing.no_whereabouts")


def _whole_trips(scene: Scene, empty: Spans) -> Spans:
    """The long absences, each with the visits in it.

    It runs from the first night away to the last, since an errand just before it is no part of it.
    """
    clock = scene.clock
    nights = Spans.of(
        (start, end)
        for start, end in empty
        if clock.day(start - _NIGHT_SECONDS) != clock.day(end - _NIGHT_SECONDS)
    )
    chains = (nights.clip(*chain) for chain in empty.bridged(VISIT_SECONDS))
    found = ((chain.starts[0], chain.ends[-1]) for chain in chains if chain)
    return Spans.of((start, end) for start, end in found if end - start >= TRIP_SECONDS)
