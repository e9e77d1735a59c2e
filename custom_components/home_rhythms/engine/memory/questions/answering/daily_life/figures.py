"""Whether, when, how many times and how long, from the pages of a diary."""

from dataclasses import replace
from statistics import median

from .....model.clock import DAY, HOUR, MINUTE
from .....model.findings import Json
from .....model.messages import Message
from ...answer import Answer, CannotAnswer, Reason, cannot_answer
from ...query import Life, Tell
from ..wording import as_elapsed, at_moment, clock_time, moment_name, no, on_day, yes
from .diary import Diary, Occasion, Page

# More times than this are too many to listen to.
_MOST_TIMES = 4


def whether(diary: Diary) -> Answer:
    """Whether it happened. What was seen is a yes, whatever was missed."""
    if found := diary.occasions:
        text = happened(diary, found[-1][1], latest=True)
        if found[1:] and (diary.life is not Life.ACTIVITY or len(found) <= _MOST_TIMES):
            text = _counted(diary)
        return Answer("yes_no", True, yes(text), diary.range, _evidence(diary))
    if diary.held.seconds >= diary.spans.seconds - MINUTE > 0 and diary.life is Life.OUTINGS:
        return held(diary)
    return _nothing(diary, "yes_no", False, no(diary.say("answer.life.none")))


def held(diary: Diary) -> Answer:
    """Whether the measure's state held at any time."""
    if not diary.held:
        return _nothing(diary, "yes_no", False, no(_never_held(diary)))
    text = diary.say("answer.life.held", seconds=diary.held.seconds)
    return Answer("yes_no", True, yes(text), diary.range, _held_evidence(diary))


def throughout(diary: Diary) -> Answer:
    """Whether the measure's state held all the time."""
    unseen = sum(page.unseen.seconds for page in diary.pages)
    is_whole = diary.held.seconds + unseen >= diary.spans.seconds - MINUTE
    text = diary.say("answer.life.held_throughout")
    if not is_whole:
        text = diary.say("answer.life.held", seconds=diary.held.seconds)
        text = text if diary.held else _never_held(diary)
    answer = Answer("yes_no", is_whole, (yes if is_whole else no)(text), diary.range)
    answer = replace(answer, evidence=_held_evidence(diary))
    return diary.vouched(answer, diary.pages, is_nothing=True)


def count(diary: Diary) -> Answer:
    """How many times it happened."""
    if not (found := diary.occasions):
        return _nothing(diary, "count", 0, diary.say("answer.life.none"))
    text = _counted(diary)
    answer = Answer("count", len(found), text, diary.range, _evidence(diary), amount=len(found))
    return diary.vouched(answer, diary.pages)


def duration(diary: Diary) -> Answer:
    """How long the measure's state held in all."""
    if not (spans := diary.held):
        return _nothing(diary, "duration", 0.0, _never_held(diary))
    seconds = round(spans.seconds, 3)
    text = diary.say("answer.life.held", seconds=seconds)
    if len(spans) == 1 and diary.range[1] - diary.range[0] <= DAY + HOUR:
        text = _lasted(diary, Occasion(*next(iter(spans))))
    answer = Answer("duration", seconds, text, diary.range, _held_evidence(diary), amount=seconds)
    return diary.vouched(answer, diary.pages)


def time(diary: Diary, *, first: bool) -> Answer:
    """When it first or last happened."""
    page, occasion, beyond = _chosen(diary, first=first)
    at = _moment(diary, occasion, latest=not first)
    text = happened(diary, occasion, latest=not first)
    evidence, amount = diary.evidence([page], [occasion]), diary.time_of_day(page, at)
    answer = Answer("time", diary.scene.clock.iso(at), text, diary.range, evidence, amount=amount)
    return diary.vouched(answer, beyond)


def elapsed(diary: Diary, *, first: bool) -> Answer:
    """How long ago it first or last happened."""
    at = _moment(diary, _chosen(diary, first=first)[1], latest=not first)
    return as_elapsed(diary.scene, time(diary, first=first), at)


def stretch(diary: Diary, *, first: bool, ongoing: bool = False) -> Answer:
    """How long the state lasted the first or the last time, or has lasted so far."""
    page, occasion, beyond = _chosen(diary, first=first)
    answer = _length(diary, page, occasion)
    if ongoing and occasion.end < diary.scene.now:
        answer = replace(answer, text=diary.say("answer.life.not_now", clause=answer.text))
    return diary.vouched(answer, beyond)


def extreme_length(diary: Diary, tell: Tell, *, longest: bool) -> Answer:
    """The longest or the shortest time that it lasted. One that goes on is not the shortest."""
    _chosen(diary, first=False)
    over = [row for row in diary.occasions if row[1].end < diary.scene.now or longest]
    page, occasion = (max if longest else min)(over or diary.occasions, key=lambda r: r[1].seconds)
    answer = _length(diary, page, occasion)
    text = diary.say(
        "answer.life.longest" if longest else "answer.life.shortest", clause=answer.text
    )
    if tell is not Tell.VALUE:
        answer = replace(answer, kind="time", value=diary.scene.clock.iso(occasion.start))
    return diary.vouched(replace(answer, text=text), diary.pages)


def require_lengths(diary: Diary) -> None:
    """Refuses if most occasions took only seconds: those were seen in passing, and not timed."""
    lengths = [occasion.seconds for _, occasion in diary.occasions]
    if lengths and median(lengths) < MINUTE:
        raise cannot_answer("answer.not_observed.no_end", clause=_counted(diary))


def happened(diary: Diary, occasion: Occasion, *, latest: bool = False) -> Message:
    """One occasion as a clause: "went out today at 10:00"."""
    at = at_moment(diary.scene, _moment(diary, occasion, latest=latest))
    return diary.say("answer.life.happened", at=at, when=None)


def _counted(diary: Diary) -> Message:
    """How many times: with each time if they are few and on one day, and else with the last."""
    found, (start, end) = diary.occasions, diary.range
    text = diary.say("answer.life.happened", at=diary.say("answer.life.times", count=len(found)))
    if end - start > DAY + HOUR or len(found) > _MOST_TIMES:
        at = at_moment(diary.scene, found[-1][1].start)
        return diary.say("answer.life.with_last", clause=text, count=len(found), at=at)
    return diary.say(
        "answer.life.with_times",
        clause=text,
        times=[clock_time(diary.scene, it.start) for _, it in found],
    )


def _moment(diary: Diary, occasion: Occasion, *, latest: bool) -> float:
    """The last movement is at the end of its bout. Anything else happens at its start."""
    return occasion.end if latest and diary.life is Life.ACTIVITY else occasion.start


def _chosen(diary: Diary, *, first: bool) -> tuple[Page, Occasion, list[Page]]:
    """The first or last occasion, and the pages on which an earlier or a later one could hide."""
    if not (found := diary.occasions):
        nothing = _nothing(diary, "unknown", None, diary.say("answer.life.none"))
        raise CannotAnswer(Reason.NO_SUCH_EVENT, nothing.text, diary.range, nothing.evidence)
    page, occasion = found[0 if first else -1]
    place = diary.pages.index(page)
    return page, occasion, list(diary.pages[: place + 1] if first else diary.pages[place:])


def _length(diary: Diary, page: Page, occasion: Occasion) -> Answer:
    if not occasion.seconds and diary.life is not Life.ACTIVITY:
        raise cannot_answer("answer.not_observed.no_end", clause=happened(diary, occasion))
    seconds, evidence = round(occasion.seconds, 3), diary.evidence([page], [occasion])
    return Answer("duration", seconds, _lasted(diary, occasion), occasion, evidence, amount=seconds)


def _never_held(diary: Diary) -> Message:
    is_an_occasion = diary.life in (Life.OUTINGS, Life.NIGHT_TRIPS, Life.AWAY, Life.ACTIVITY)
    return diary.say("answer.life.none" if is_an_occasion else "answer.life.never_held")


def _lasted(diary: Diary, occasion: Occasion) -> Message:
    """How long one occasion lasted, and from when to when."""
    if occasion.seconds < MINUTE:
        return diary.say("answer.life.briefly", at=at_moment(diary.scene, occasion.start))
    clause = diary.say("answer.life.lasted", seconds=float(occasion.seconds))
    start, end = (moment_name(diary.scene, moment) for moment in occasion)
    day, last = (diary.scene.clock.day(moment) for moment in occasion)
    if day == last and occasion.end < diary.scene.now:
        hours = {end: clock_time(diary.scene, at) for end, at in occasion._asdict().items()}
        return diary.say(
            "answer.life.from_to_on_day", clause=clause, on_day=on_day(diary.scene, day), **hours
        )
    key = "answer.life.from_to" if occasion.end < diary.scene.now else "answer.life.so_far"
    return diary.say(key, clause=clause, start=start, end=end)


def _evidence(diary: Diary) -> list[Json]:
    return diary.evidence(diary.pages, [occasion for _, occasion in diary.occasions])


def _held_evidence(diary: Diary) -> list[Json]:
    return diary.evidence(diary.pages, [Occasion(*span) for span in diary.held])


def _nothing(diary: Diary, kind: str, value: float | None, text: Message) -> Answer:
    """An answer that nothing happened. Its evidence is the days that were read."""
    if diary.doubts:
        at = at_moment(diary.scene, diary.doubts[-1])
        raise cannot_answer("answer.not_observed.which_way", at=at)
    evidence = diary.evidence([page for page in diary.pages if not page.why])
    answer = Answer(kind, value, text, diary.range, evidence, amount=0)
    return diary.vouched(answer, diary.pages, is_nothing=True)
