"""Learns one event type's rhythm."""

from ...model.entities import EventType
from ...model.spans import NEVER
from ...scene import Scene
from ...stats.flurries import begins_flurry, occasions
from . import dormancy
from .bursts import BURST_SECONDS, usual_counts
from .intervals import find_irregular, find_steady
from .rhythm import Patience, Rhythm, Shape
from .sample import Absences, Sample, take_sample
from .timetable import find_timetable


def learn(
    scene: Scene, event: EventType, absences: Absences, before: Rhythm | None
) -> Rhythm | None:
    """An event type's rhythm as of now, or None if it has none."""
    whole = take_sample(scene.history, scene.clock, event, absences)
    if whole is None:
        return None
    goes_on = before is not None and before.goes_on_when_away
    nobody_in = absences.deep and absences.deep.clip(whole.times[0], whole.times[-1])
    patience: Patience | None
    shape, sample = _regular(scene, whole)
    if shape:
        times = sample.times
        # As in `find_steady`, events within a fifth of the interval are one occasion.
        onsets = times if shape.by_clock else times[begins_flurry(times, shape.mean_seconds / 5)]
        windows = dormancy.due_windows(shape, scene.clock, onsets, times[-1])
        if (
            nobody_in
            and (verdict := dormancy.kept_up_in_empty_home(times, *windows, nobody_in)) is not None
        ):
            goes_on = verdict
        usable = sample.observed if goes_on else sample.observed - absences.trips
        away = NEVER if goes_on else absences.all
        patience = dormancy.steady_patience(shape, sample, *windows, away)
    else:
        onsets = occasions(sample.times)
        verdict = (
            dormancy.rate_holds_in_empty_home(onsets, sample.observed, nobody_in)
            if nobody_in
            else None
        )
        goes_on = goes_on if verdict is None else verdict
        usable = sample.observed
        if absences.trips and not goes_on:
            usable, onsets = usable - absences.trips, onsets[~absences.trips.contains(onsets)]
        if (shape := find_irregular(onsets, usable)) is None:
            return None
        patience = dormancy.irregular_patience(shape, onsets, usable)
    first, last = float(sample.times[0]), float(sample.times[-1])
    # The last three days are what a burst is judged on, so the usual counts leave them out.
    counted = max(first, scene.history.kept_since), min(last, scene.now - BURST_SECONDS)
    return Rhythm(
        event=event,
        entities=(event.key,),
        shape=shape,
        patience=patience,
        counts=usual_counts(sample.times, usable, *counted),
        goes_on_when_away=goes_on,
        first_seen=first,
        last_seen=last,
        first_detected_at=before.first_detected_at if before else scene.now,
        updated_at=scene.now,
    )


def _regular(scene: Scene, whole: Sample) -> tuple[Shape | None, Sample]:
    """A regular shape and the sample that shows it: the whole or, after a change, the last part."""
    limit = scene.settings.max_variation

    def by_clock(sample: Sample) -> Shape | None:
        shape = find_timetable(sample, scene.clock)
        return shape if shape and shape.variation < limit else None

    if shape := by_clock(whole):
        return shape, whole
    recent = whole.recent()
    if recent and (shape := by_clock(recent)):
        return shape, recent
    for sample in filter(None, (whole, recent)):
        if shape := find_steady(sample, limit):
            return shape, sample
    return None, whole
