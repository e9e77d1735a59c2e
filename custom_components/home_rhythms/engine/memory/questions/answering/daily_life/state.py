"""Whether the household is up or in bed, and in or out: now, or at one moment."""

from dataclasses import replace

from .....detectors import days
from .....model.clock import DAY, MINUTE
from .....model.days import Measure, Unknown
from .....model.spans import Spans
from ...answer import Answer
from ...query import Figure, Life
from ..away import absences
from ..wording import at_moment, moment_name
from . import figures
from .daytime import activity_of, outings_of, trips_of
from .diary import Diary, Occasion, Page
from .nights import diary_of, in_bed
from .record import Record

# Someone who moved this lately is still about.
LATELY_SECONDS = 15 * MINUTE


def is_up(record: Record, at: float) -> tuple[bool, Answer]:
    """Whether someone is out of bed, and the clause and evidence for that."""
    scene, day = record.scene, record.scene.clock.day(at)
    night = diary_of(record, Life.WENT_TO_BED, {day: None})
    ahead = diary_of(record, Life.WENT_TO_BED, {day + 1: None})
    for diary in (night, ahead):
        page = diary.pages[0]
        if trip := next((it for it in page.row.trips if it[0] <= at <= it[1]), None):
            trips = diary_of(record, Life.NIGHT_TRIPS, {page.row.day: None})
            return True, _told(trips, page, Occasion(*trip))
        if in_bed(scene, page.row).includes(at):
            return False, _told(diary, page, page.occasions[0])
    morning, tonight = diary_of(record, Life.GOT_UP, {day: None}), ahead.pages[0]
    page, bedtime = morning.pages[0], tonight.row.went_to_bed
    has_evening = tonight.why in (None, Unknown.NOT_OVER) or at < scene.clock.at(day, 0.75 * DAY)
    if page.row.got_up and page.row.got_up <= at < (bedtime or at + 1) and has_evening:
        return True, _told(morning, page, page.occasions[0])
    moved = days.movement(scene, None, at - LATELY_SECONDS, at)
    if len(times := moved.signs.times[~moved.signs.are_of(moved.bedroom)]):
        about = activity_of(record, Spans.of([(at - LATELY_SECONDS, at)]))
        return True, _told(about, about.pages[-1], Occasion(times[-1], times[-1]))
    if (page.row.went_to_bed or 0) > at:
        return True, _told(night, night.pages[0], night.pages[0].occasions[0])
    diary = morning if page.why else ahead if page.row.got_up else night
    why = diary.pages[0].why or tonight.row.unknown.get(Measure.GOT_UP) or Unknown.NOT_OVER
    raise diary.refusal([Page(diary.pages[0].row, why=why)])


def is_out(record: Record, at: float) -> tuple[bool, Answer]:
    """Whether the home is empty, and the clause and evidence for that."""
    scene, day = record.scene, record.scene.clock.day(at)
    diary = outings_of(record, Life.OUTINGS, Spans.of([(min(scene.clock.at(day), at - 1), at)]))
    page, when = diary.pages[-1], at_moment(scene, at)
    for left, back in record.absences(day, day):
        if left <= at <= back:
            start, end = moment_name(scene, left), moment_name(scene, back)
            entry = "answer.life.seems_out" if left == record.left_at else "answer.life.out_since"
            text = diary.say(
                entry if back >= scene.now else "answer.life.was_out", start=start, end=end
            )
            evidence = diary.evidence([page], [Occasion(left, back)])
            return True, Answer("yes_no", None, text, (at, at), evidence)
    moved = days.movement(scene, None, at - DAY, at)
    has_phone = scene.history.presence(at - MINUTE, at)[0].includes(at - 1)
    last = float(moved.signs.times.max(initial=0))
    doors = (
        scene.history.events(key, None, last - MINUTE, at) for key in scene.history.outer_doors
    )
    # Whoever was last seen at the door may have gone through it.
    at_door = at > scene.now - LATELY_SECONDS and any(len(events.times) for events in doors)
    is_lately = last > at - LATELY_SECONDS and not at_door
    if not (has_phone or is_lately) and (page.why or at_door or moved.unseen.includes(at - 1)):
        why = page.why or (Unknown.NOT_OVER if at_door else Unknown.UNSEEN)
        raise diary.refusal([Page(page.row, why=why)])
    text = diary.say("answer.life.is_in" if at >= scene.now else "answer.life.was_in", at=when)
    if last and at >= scene.now:
        text = diary.say("answer.life.with_last_sign", clause=text, at=at_moment(scene, last))
    return False, Answer("yes_no", None, text, (at, at), diary.evidence([page]))


def is_away(record: Record, at: float) -> tuple[bool, Answer]:
    """Whether the household is away. Being out for some hours is what is often meant."""
    away = absences(record.scene, record.scope.allowed)
    for trip in (Spans.of([span]) for span in away):
        if trip.includes(at):
            diary = trips_of(record, trip, trip, Figure.STATE)
            if not diary.pages[0].unseen.includes(at - 1):
                return True, figures.stretch(diary, first=False)
    return is_out(record, at)


def is_moving(record: Record, at: float) -> Answer:
    """Whether someone has moved about within the last minutes."""
    answer = figures.whether(activity_of(record, Spans.of([(at - LATELY_SECONDS, at)])))
    if answer.value or at < record.scene.now:
        return answer
    diary = activity_of(record, Spans.of([(at - DAY, at)]))
    if not diary.occasions:
        return answer
    last = at_moment(record.scene, diary.occasions[-1][1].end)
    return replace(
        answer, text=diary.say("answer.life.with_last_sign", clause=answer.text, at=last)
    )


def _told(diary: Diary, page: Page, occasion: Occasion) -> Answer:
    text = figures.happened(diary, occasion)
    return Answer("yes_no", None, text, diary.range, diary.evidence([page], [occasion]))
