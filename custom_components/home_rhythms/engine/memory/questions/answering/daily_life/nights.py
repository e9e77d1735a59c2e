"""Which nights a period means, and what each has of getting up, bedtime, sleep and night trips."""

from dataclasses import replace

from .....model.clock import DAY, HOUR
from .....model.days import Day, Measure, Unknown
from .....model.messages import Message
from .....model.spans import Spans
from .....scene import Scene
from ...answer import cannot_answer
from ...query import Life
from ..wording import day_name, during
from .diary import Diary, Occasion, Page, night_name
from .record import Record

PENDING = (Unknown.NOT_OVER, Unknown.STILL_IN_BED)
# A period that has these hours, counted from midnight, means all of a night or a morning.
_NIGHT, _MORNING = (-HOUR, 5 * HOUR), (6 * HOUR, 12 * HOUR)
# One that is called a night is over by this hour.
_NIGHT_ENDS = 7 * HOUR


def is_by_night(scene: Scene, spans: Spans) -> bool:
    """Whether each part of a period is a night, and neither a day nor a morning."""
    clock = scene.clock

    def is_night(start: float, end: float) -> bool:
        day = clock.day(start + DAY / 2)
        return start < clock.at(day) < end <= clock.at(day, _NIGHT_ENDS)

    # The period may have cut its first and its last night short.
    return any(is_night(*span) for span in spans) and (spans.ends - spans.starts).max() < DAY


def nights_of(record: Record, life: Life, spans: Spans) -> Diary:
    """The nights that a period means.

    Whole days mean the nights that end on them, except that a single day's bedtime is that of its
    evening. Part of a day means the night that begins on it, or before noon the one that ends.
    """
    scene, clock = record.scene, record.scene.clock
    parts = [(start, end, _are_days(scene, start, end)) for start, end in spans]
    by_evening = life is Life.WENT_TO_BED and all(
        clock.day(start) == clock.day(end - 1) for start, end, _ in parts
    )
    asked: dict[int, Spans | None] = {}
    for start, end, are_days in parts:
        first, last = clock.day(start + DAY / 2), clock.day(end - 1)
        if are_days:
            first = clock.day(start) + by_evening
            last += by_evening
        elif life is Life.GOT_UP:
            first = min(first, last)
        for day in range(first, max(first, last) + 1):
            is_whole = are_days or _has_all(scene, life, day, (start, end))
            asked[day] = None if is_whole else spans
    diary = diary_of(record, life, asked)
    if parts[0][2] and [*asked] == [record.today + 1] and diary.pages[0].why is Unknown.NOT_OVER:
        # "When did she go to bed today?", before she has.
        return diary_of(record, life, {record.today: None})
    is_known = not any(page.why for page in diary.pages)
    if life is Life.SLEEP and any(asked.values()) and is_known and not diary.held:
        raise cannot_answer("answer.not_observed.naps")
    return replace(diary, when=during(scene, spans)) if parts[1:] and parts[1][2] else diary


def latest_night(record: Record, life: Life) -> Diary:
    """The night that is under way, if that has the measure already, or else the last one."""
    for day in (record.today + 1, record.today):
        diary = diary_of(record, life, {day: None})
        if diary.pages[0].why not in PENDING and (diary.occasions or day == record.today):
            return diary
    return diary_of(record, life, {record.today - 1: None})


def diary_of(record: Record, life: Life, asked: dict[int, Spans | None]) -> Diary:
    """The diary of the nights that end on these days, each within some spans or else whole."""
    scene, first, last = record.scene, min(asked), max(asked)
    rows = record.allowed(first, min(last + (life is Life.GOT_UP), record.today + 1))
    by_day = {row.day: row for row in rows}
    pages = [
        _page(record, life, by_day[day], by_day.get(day + 1), spans) for day, spans in asked.items()
    ]
    if len(pages) > 1 and pages[-1].why in PENDING:
        pages.pop()
    at, last = scene.clock.at, pages[-1].row.day
    if life is Life.GOT_UP:
        spans = Spans.of((at(page.row.day), min(at(page.row.day + 1), scene.now)) for page in pages)
    else:
        noons = ((at(page.row.day - 1, DAY / 2), at(page.row.day, DAY / 2)) for page in pages)
        spans = Spans.of(noons).clip(0, scene.now)
    part = next((its for its in asked.values() if its), None)
    spans = part or spans or Spans.of([(scene.now - 1, scene.now)])
    if part or life is Life.GOT_UP:
        when = during(scene, spans)
    elif pages[1:]:
        when = Message.of("answer.life.nights", count=len(pages), day=day_name(scene, last))
    else:
        when = night_name(scene, last)
    return Diary(scene, life, pages, spans, when)


def in_bed(scene: Scene, row: Day) -> Spans:
    """From a night's bedtime until its getting up, or until now if it is known to go on."""
    goes_on = row.unknown.get(Measure.GOT_UP) is Unknown.STILL_IN_BED
    end = row.got_up or (scene.now if goes_on else None)
    return Spans.of([(row.went_to_bed, end)] if row.went_to_bed and end else [])


def _are_days(scene: Scene, start: float, end: float) -> bool:
    at, day = scene.clock.at, scene.clock.day
    return start == at(day(start)) and end in (at(day(end)), scene.now)


def _has_all(scene: Scene, life: Life, day: int, span: tuple[float, float]) -> bool:
    """Whether a span means all of a night or, for getting up, all of its morning."""
    at = scene.clock.at
    return any(
        span[0] <= at(day, early) and span[1] >= min(at(day, late), scene.now)
        for early, late in (_NIGHT, _MORNING)[: 1 + (life is Life.GOT_UP)]
    )


def _page(record: Record, life: Life, row: Day, after: Day | None, within: Spans | None) -> Page:
    scene, unknown = record.scene, row.unknown
    found: list[tuple[float, float]] = []
    if life is Life.GOT_UP:
        why = unknown.get(Measure.GOT_UP)
        if row.got_up:
            is_up = after and after.unknown.get(Measure.WENT_TO_BED) is Unknown.NOT_OVER
            end = (after and after.went_to_bed) or (scene.now if is_up else row.got_up)
            found = [(row.got_up, end)]
    elif life is Life.NIGHT_TRIPS:
        found, why = list(row.trips), unknown.get(Measure.NIGHT_TRIPS)
    else:
        found, why = list(in_bed(scene, row)), unknown.get(Measure.WENT_TO_BED)
        if life is Life.SLEEP:
            why = why or unknown.get(Measure.GOT_UP)
        elif row.went_to_bed:
            found = found or [(row.went_to_bed, row.went_to_bed)]
    held, goes_on = Spans.of(found), why is Unknown.STILL_IN_BED
    if within is not None:
        held &= within
        found = list(held) if life is Life.SLEEP else [it for it in found if within.includes(it[0])]
    occasions = [Occasion(*span) for span in found]
    return Page(row, occasions, held, None if goes_on else why, is_over=not goes_on)
