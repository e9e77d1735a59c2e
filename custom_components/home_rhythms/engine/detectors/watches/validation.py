"""The rules and limits of a watch, for every way of making one. Each refusal is `invalid_watch`."""

from collections.abc import Callable, Iterable

from ...extract.taxonomy import OWN_WORD_DOMAINS, WORDS, source_of
from ...model.clock import DAY, MINUTE
from ...model.entities import Entity
from ...model.errors import RhythmsError
from ...model.messages import Message
from ...model.settings import Watch, WatchKind
from ...text import refusal

# A judgement: long enough for any label, and short enough for a sensor's name.
MAX_NAME_LENGTH = 100
# The form asks for minutes, and a shorter wait is a job for an automation.
MIN_WAIT_MINUTES = 1
# The longest rhythm is annual, and this leaves it a month to spare.
MAX_WAIT_MINUTES = 400 * DAY // MINUTE


def check_watch(watch: Watch) -> None:
    """Refuse a new or edited watch that breaks any rule."""
    check_stored_watch(watch)
    if watch.kind.has_start and any(
        _overlap(one, other) for one in watch.events for other in watch.after
    ):
        raise _invalid("watch_rule.starts_and_ends")


def check_stored_watch(watch: Watch) -> None:
    """Refuse a watch that could never have been stored, as when an export was edited.

    This allows one event to both start and end a wait, which replacing an entity can bring about.
    """
    given = watch.deadline_seconds, watch.from_seconds, watch.until_seconds
    times = [time for time in given if time is not None]
    wait = watch.within_minutes
    if not 0 < len(watch.name) <= MAX_NAME_LENGTH:
        raise _invalid("watch_rule.name", most=MAX_NAME_LENGTH)
    if watch.kind is WatchKind.GOT_UP:
        if watch.events or watch.after or watch.from_seconds is not None or wait is not None:
            raise _invalid("watch_rule.got_up")
        if watch.deadline_seconds == 0:
            raise _invalid("watch_rule.no_time_left")
    elif not watch.events:
        raise _invalid("watch_rule.no_event")
    if watch.kind.has_start and not watch.after:
        raise _invalid("watch_rule.nothing_starts")
    if watch.kind is WatchKind.SEQUENCE:
        _check_steps(watch)
    elif watch.until_seconds is not None or watch.step_seconds:
        raise _invalid("watch_rule.only_a_sequence")
    for event in (*watch.events, *watch.after):
        entity_id, colon, word = event.partition(":")
        may_be_own = entity_id.partition(".")[0] in OWN_WORD_DOMAINS
        if colon and (not word or not (word in WORDS or may_be_own)):
            raise _invalid("watch_rule.unknown_word", word=word)
    if not watch.weekdays or not set(watch.weekdays) <= set(range(7)):
        raise _invalid("watch_rule.weekdays")
    if any(not 0 <= time < DAY for time in times):
        raise _invalid("watch_rule.outside_the_day")
    if len(set(times)) < len(times):
        raise _invalid("watch_rule.no_time_left")
    if wait is not None and not MIN_WAIT_MINUTES <= wait <= MAX_WAIT_MINUTES:
        least, most = MIN_WAIT_MINUTES * MINUTE, MAX_WAIT_MINUTES * MINUTE
        raise _invalid("watch_rule.wait", least=least, most=most)


def check_events_can_happen(watch: Watch, describe: Callable[[str], Entity | None]) -> None:
    """Refuse an event that its entity cannot have. `describe` looks an entity up by its id."""
    for event in (*watch.events, *watch.after):
        entity_id, _, word = event.partition(":")
        entity = describe(entity_id)
        source = entity and source_of(entity)
        if not (source and (source.word_meant_by(word) if word else source.words)):
            raise _invalid("watch_rule.cannot_happen", event=event)


def is_name_taken(name: str, others: Iterable[str]) -> bool:
    """Whether another watch has this name, whatever its capitals and spaces."""
    return any(other.casefold().split() == name.casefold().split() for other in others)


def check_name_is_free(name: str, others: Iterable[str]) -> None:
    """Refuse a name that another watch has, since its alerts could not be told apart."""
    if is_name_taken(name, others):
        raise _invalid("watch_rule.name_taken", name=name)


def _check_steps(watch: Watch) -> None:
    if len(watch.events) > 1 or not all(":" in step for step in (*watch.after, *watch.events)):
        raise _invalid("watch_rule.steps")
    gaps = watch.step_seconds
    if len(gaps) not in (0, len(watch.after) - 1) or not all(0 < gap <= DAY for gap in gaps):
        raise _invalid("watch_rule.step_seconds")


def _overlap(one: str, other: str) -> bool:
    """Whether two names share an event; a bare entity id stands for all of its own."""
    return one == other or one == other.partition(":")[0] or other == one.partition(":")[0]


def _invalid(rule: str, **values: object) -> RhythmsError:
    return refusal("invalid_watch", reason=Message.of(rule, **values))
