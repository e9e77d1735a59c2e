"""When the whole household was away for a day or more."""

from collections.abc import Iterable

from ....detectors.days import days_between, first_day, left_at, movement
from ....history.absences import TRIP_SECONDS
from ....history.signs_of_life import merged_times, openings
from ....model.arrays import Floats
from ....model.clock import DAY, HOUR, MINUTE
from ....model.spans import Spans
from ....scene import Scene
from ..answer import cannot_answer
from .gaps import RESTART_SECONDS, SMALL_GAP_SECONDS

# Someone who is in for no longer than this, between two nights of an empty home, is a visitor.
VISIT_SECONDS = 5 * HOUR
# A night is spent elsewhere if the home is empty at this time.
_NIGHT_SECONDS = 4 * HOUR
# Whoever leaves or comes back is seen to move this close to the door's opening.
_AT_THE_DOOR_SECONDS = 30 * MINUTE


def has_phones(scene: Scene) -> bool:
    """Whether everyone's whereabouts are followed, so that the days need not have been read."""
    needed = 1 if scene.settings.away_entity else scene.history.residents
    return 0 < needed <= len(scene.history.presence_keys)


def absences(scene: Scene, allowed: frozenset[int]) -> Spans:
    """Every absence on record. One that goes on ends now. Refuses if that may not be told.

    Only someone at home ends an absence, so it runs on through time that was not observed.
    """
    history = scene.history
    if has_phones(scene):
        _require({*history.presence_keys}, allowed)
        home, away = history.presence(max(history.kept_since, 0))
        return _trips(away.clip(*chain) for chain in ~home)
    days = days_between(scene, first_day(scene), scene.clock.day(scene.now))
    _require({key for day in days for key in day.entities}, allowed)
    spans = [span for day in days for span in day.absences]
    empty = Spans.of([*spans, (left_at(scene) or scene.now, scene.now)])
    unseen = Spans.of(span for day in days for span in day.unseen)
    stays, silences = _stays_elsewhere(scene, empty), _silences(scene, unseen)
    # The days do not call a home empty through a long gap, so that is read here.
    stays |= Spans.of(it for it in silences if _was_left(scene, Spans.of([it]), unseen))
    stays = stays.bridged(VISIT_SECONDS)
    return _trips(stays.clip(*chain) for chain in (stays | silences).bridged(VISIT_SECONDS))


def _require(keys: set[int], allowed: frozenset[int]) -> None:
    if not keys or not keys <= allowed:
        raise cannot_answer("answer.unknown_thing.no_whereabouts")


def _trips(chains: Iterable[Spans]) -> Spans:
    """Each chain of times away as one, if a whole day of it had no more than a small gap."""
    return Spans.of(
        chain.range
        for chain in chains
        if any(end - start >= TRIP_SECONDS for start, end in chain.bridged(SMALL_GAP_SECONDS))
    )


def _stays_elsewhere(scene: Scene, empty: Spans) -> Spans:
    """The absences through a night or more, each with the visits in it.

    It runs from the first night away to the last, since an errand just before it is no part of it.
    """
    clock = scene.clock
    nights = Spans.of(
        (start, end)
        for start, end in empty
        if clock.day(start - _NIGHT_SECONDS) != clock.day(end - _NIGHT_SECONDS)
    )
    chains = (nights.clip(*chain) for chain in empty.bridged(VISIT_SECONDS))
    return Spans.of(chain.range for chain in chains if chain)


def _silences(scene: Scene, unseen: Spans) -> Spans:
    """For each gap longer than a restart: from the last sign of life before it to the next."""
    found: list[tuple[float, float]] = []
    for start, end in unseen.clip(scene.history.kept_since, scene.now):
        if end - start > RESTART_SECONDS and not (found and found[-1][1] >= end):
            sign = _nearest_sign(scene, end, DAY)
            back = _door_uses(scene, max(end, sign - _AT_THE_DOOR_SECONDS), sign).min(initial=sign)
            found.append((_nearest_sign(scene, start, -DAY), float(back)))
    return Spans.of(found)


def _nearest_sign(scene: Scene, moment: float, reach: float) -> float:
    """The nearest movement on one side of a moment, or else that end of the record."""
    begins = max(scene.clock.at(first_day(scene)), scene.history.kept_since)
    while True:
        edge = min(max(moment + reach, begins), scene.now)
        times = movement(scene, None, *sorted((moment, edge))).signs.times
        if len(times) or edge in (begins, scene.now):
            return float(times.max(initial=edge) if reach < 0 else times.min(initial=edge))
        reach *= 4


def _was_left(scene: Scene, silence: Spans, unseen: Spans) -> bool:
    """Whether it began at an outer door, and a whole day of it was seen."""
    start = silence.starts[0]
    uses = _door_uses(scene, start - _AT_THE_DOOR_SECONDS, start + _AT_THE_DOOR_SECONDS)
    return len(uses) > 0 and (silence - unseen).seconds >= TRIP_SECONDS


def _door_uses(scene: Scene, start: float, end: float) -> Floats:
    history = scene.history
    return merged_times(openings(history, key, start, end) for key in history.outer_doors)
