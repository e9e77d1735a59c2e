"""What each day has of outings, returns, movement indoors and entries."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from .....detectors import days
from .....history.absences import TRIP_SECONDS
from .....model.clock import DAY, HOUR, MINUTE
from .....model.days import Day, Measure, Unknown
from .....model.messages import Message
from .....model.spans import NEVER, Spans
from .....stats.flurries import OCCASION_GAP_SECONDS
from ...answer import cannot_answer
from ...query import Figure, Life
from ..away import has_phones
from ..wording import during
from .diary import UNKNOWN_SHARE, Diary, Occasion, Page, night_name
from .entries import find_entries
from .nights import in_bed
from .record import Record

# Whoever is about in these hours is up at night, even without having been to bed.
SMALL_HOURS = (1 * HOUR, 5 * HOUR)
# As for a day's measures, an hour of it may be missed. Of a short period, only this share.
UNSEEN_SECONDS, UNSEEN_SHARE = HOUR, 0.1
# A judgement: one sign shows someone there for about this long.
SIGN_SECONDS = 2 * MINUTE


def outings_of(record: Record, life: Life, spans: Spans) -> Diary:
    """The times that the home was left empty or, for `RETURNS`, the times at home between them."""
    rows, now = _rows(record, spans), record.scene.now
    out = record.absences(rows[0].day, rows[-1].day)
    unseen = Spans.of(span for row in rows for span in row.unseen)

    def why(row: Day, _part: Spans) -> Unknown | None:
        why = row.unknown.get(Measure.OUTINGS)
        return None if why is Unknown.NOT_OVER and record.left_at is not None else why

    if life is Life.OUTINGS:
        return _diary(record, life, rows, spans, list(out), out, why, unseen)
    out = record.absences(rows[0].day, record.today)
    stays = [(back, min(left, now)) for back, left in ~out if -np.inf < back < now]
    diary = _diary(record, life, rows, spans, stays, ~out - unseen, why, unseen)
    return replace(diary, pages=[replace(p, held=NEVER) if p.why else p for p in diary.pages])


def trips_of(record: Record, away: Spans, spans: Spans, figure: Figure) -> Diary:
    """The absences of a day or more that reach into a period, all on one page."""
    scene = record.scene
    found = [Occasion(*span) for span in away if spans.clip(*span)]
    if not found and not has_phones(scene):
        # That there was none rests on the days' outings.
        diary = outings_of(record, Life.OUTINGS, spans)
        pages = [replace(page, occasions=(), held=NEVER) for page in diary.pages]
        return replace(diary, life=Life.AWAY, pages=pages)
    needed = spans
    if found and figure is Figure.FIRST:
        needed = spans.clip(-np.inf, found[0].end)
    elif found and figure in (Figure.LAST, Figure.ELAPSED, Figure.STRETCH):
        needed = spans.clip(found[-1].start, np.inf)
    unseen = _whereabouts_unknown(record, away, needed)
    is_much = unseen.seconds > UNKNOWN_SHARE * needed.seconds and figure is not Figure.STATE
    row, why = Day(scene.clock.day(spans.ends[-1] - 1)), Unknown.UNSEEN if is_much else None
    page = Page(row, found, away & spans, why, unseen=unseen)
    keys = scene.history.presence_keys or scene.history.outer_doors
    return Diary(scene, Life.AWAY, [page], spans, during(scene, spans), keys)


def _whereabouts_unknown(record: Record, away: Spans, spans: Spans) -> Spans:
    """The time in which an absence could hide, or in which one could have been broken off."""
    scene = record.scene
    if not has_phones(scene):
        rows, at = _rows(record, spans), scene.clock.at
        unread = Spans.of(
            (at(row.day), at(row.day + 1))
            for row in rows
            if row.unknown.get(Measure.OUTINGS) not in (None, Unknown.NOT_OVER)
        )
        unseen = Spans.of(span for row in rows for span in row.unseen)
        return ((unread - away) | (unseen & away)) & spans
    start = max(spans.starts[0], scene.history.kept_since)
    home, out = scene.history.presence(start, max(start, spans.ends[-1]))
    least = min(TRIP_SECONDS, spans.seconds / 2)
    return Spans.of(span for span in spans - home if span[1] - span[0] >= least) - out


def activity_of(record: Record, spans: Spans, *, at_night: bool = False) -> Diary:
    """When someone moved about in the record's scope, other than in bed.

    With `at_night`, only what came after going to bed or in the small hours counts.
    """
    scene, scope, at = record.scene, record.scope, record.scene.clock.at
    first, last = scene.clock.day(spans.starts[0]), scene.clock.day(spans.ends[-1] - 1)
    if scope.is_whole_home:
        record.allowed(first, last)
    nights = record.between(first, last + 1)
    # The nights rest on other sensors too, so they say nothing to whoever may not look at those.
    nights = nights if record.may_tell(nights) else [Day(row.day) for row in nights]
    among = None if scope.is_whole_home else scope.keys
    # From early enough to have seen someone sit down.
    moved = days.movement(scene, among, spans.starts[0] - DAY / 4, spans.ends[-1])
    if not moved.keys:
        raise cannot_answer("answer.not_observed.no_movement_sensor", scope=scope.name)
    trips = Spans.of(trip for row in nights for trip in row.trips)
    resting = Spans.union(in_bed(scene, row) for row in nights) - trips
    late = Spans.of((at(row.day, SMALL_HOURS[0]), at(row.day, SMALL_HOURS[1])) for row in nights)
    signs, counted = moved.signs, spans
    if at_night:
        # Where the night is not known, stirring in bed cannot be told from being up.
        resting |= late - trips
        counted = spans & (trips | (late - Spans.union(in_bed(scene, row) for row in nights)))
    is_up = ~(signs.are_of(moved.bedroom) & resting.contains(signs.times))
    times = signs.times[is_up & counted.contains(signs.times)]
    bouts = Spans.merged(times, times + SIGN_SECONDS, OCCASION_GAP_SECONDS - SIGN_SECONDS)
    if at_night:
        held = bouts = ((trips & spans) | bouts).bridged(OCCASION_GAP_SECONDS)
    elif scope.is_whole_home:
        # In slots, as the list of days counts its active hours.
        slots = times // OCCASION_GAP_SECONDS * OCCASION_GAP_SECONDS
        held = Spans.merged(slots, slots + OCCASION_GAP_SECONDS) & spans
    else:
        held = bouts = (bouts | (moved.sittings - resting)) & spans
    # A bout is told up to its last sign, and not to when that has worn off.
    lasts = np.append(-np.inf, times)[times.searchsorted(bouts.ends, "right")]
    ends = np.where(bouts.ends - lasts <= SIGN_SECONDS + 1, lasts, bouts.ends)
    found = list(zip(bouts.starts.tolist(), np.maximum(ends, bouts.starts).tolist(), strict=True))
    rows = nights[:-1]
    diary = _diary(
        record, Life.ACTIVITY, rows, spans, found, held, _blind(moved.unseen), moved.unseen
    )
    if at_night:
        when = diary.when if len(spans) > 1 else night_name(scene, last)
        diary = replace(diary, when=Message.of("answer.life.after_bedtime", when=when))
    return replace(diary, keys=moved.keys)


def entries_of(record: Record, spans: Spans, *, while_away: bool) -> Diary:
    """When anyone came in. The household's own leaving and return are not within its absence."""
    rows = _rows(record, spans)
    found = find_entries(record, spans, while_away=while_away)
    why = _blind(found.unseen) if found.has_doors else lambda *_: Unknown.NO_OUTER_DOOR
    moments = [(at, at) for at in found.moments]
    diary = _diary(record, Life.ENTRIES, rows, spans, moments, NEVER, why, found.unseen)
    return replace(diary, doubts=found.doubts)


def _rows(record: Record, spans: Spans) -> list[Day]:
    day = record.scene.clock.day
    return record.allowed(day(spans.starts[0]), day(max(spans.starts[0], spans.ends[-1] - 1)))


def _blind(unseen: Spans) -> Callable[[Day, Spans], Unknown | None]:
    def why(_row: Day, part: Spans) -> Unknown | None:
        may_miss = min(UNSEEN_SECONDS, UNSEEN_SHARE * part.seconds)
        return Unknown.UNSEEN if (unseen & part).seconds > may_miss else None

    return why


def _diary(
    record: Record,
    life: Life,
    rows: Sequence[Day],
    spans: Spans,
    found: Sequence[tuple[float, float]],
    held: Spans,
    why: Callable[[Day, Spans], Unknown | None],
    unseen: Spans,
) -> Diary:
    scene, at = record.scene, record.scene.clock.at
    starts, pages = np.array([start for start, _ in found]), []
    for row in rows:
        if part := spans.clip(at(row.day), at(row.day + 1)):
            own = [
                Occasion(*it) for span in part for it in found[slice(*starts.searchsorted(span))]
            ]
            is_over = part.ends[-1] < scene.now
            pages.append(Page(row, own, held & part, why(row, part), is_over, unseen & part))
    return Diary(scene, life, pages, spans, during(scene, spans))
