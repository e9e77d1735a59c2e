"""A watch's rounds with their verdicts, shared by its state, its episodes and its preview."""

from dataclasses import dataclass

from ...model.clock import HOUR, MINUTE
from ...model.messages import Message
from ...model.settings import WatchKind
from . import by_time, got_up, waits
from .rounds import Round, Visibility
from .watched import Watched

_ROUNDS = {
    WatchKind.BY_TIME: by_time.rounds,
    WatchKind.GOT_UP: got_up.rounds,
    WatchKind.FOLLOWS: waits.follows_rounds,
    WatchKind.SEQUENCE: waits.follows_rounds,
    WatchKind.RECURS: waits.recurs_rounds,
}


@dataclass(frozen=True, slots=True)
class Judged:
    """A watch's rounds, each with its verdict."""

    watched: Watched
    visibility: Visibility
    rounds: list[tuple[Round, float | None]]
    """Each with the moment at which it turned late or, if nothing changes, will."""

    def at(self, moment: float) -> tuple[Round, float | None] | None:
        """The last round to have opened by then."""
        return next((row for row in reversed(self.rounds) if row[0].opens <= moment), None)


def judge(watched: Watched, start: float) -> Judged:
    """Judge the rounds since a moment, each by only what was known at its own time."""
    rounds = _ROUNDS[watched.watch.kind](watched, start)
    visibility = Visibility(watched, min([start, *(wait.opens for wait in rounds)]))
    return Judged(watched, visibility, [(wait, visibility.late_at(wait)) for wait in rounds])


def late_message(watched: Watched, wait: Round, late_at: float) -> Message:
    """The message for a round that ran late.

    Such as "Morning is late: the kettle hasn't turned on by 09:15.".
    """
    watch = watched.watch
    if watch.kind is WatchKind.GOT_UP:
        message = Message.of("finding.late.got_up", watch=(watch.id, watch.name))
    else:
        entity, word = watched.events[0]
        message = Message.of(
            f"finding.late.{watch.kind}.{'one' if len(watched.events) == 1 else 'several'}",
            watch=(watch.id, watch.name), entity=entity, word=word, entities=watched.sensors,
        )  # fmt: skip
    if watch.kind.is_daily:
        deadline = watched.scene.clock.local(wait.deadline or late_at)
        return message.with_values(deadline=deadline.hour * HOUR + deadline.minute * MINUTE)
    if watch.kind.has_start:
        message = message.with_values(cause=_cause(watched))
    return message.with_values(since=wait.opens)


def _cause(watched: Watched) -> Message:
    (entity, word), *others = watched.after
    if watched.watch.kind is WatchKind.SEQUENCE:
        entity, word = watched.after[-1]
    elif others:
        entities = list(dict.fromkeys(event.key for event in watched.after))
        return Message.of("finding.late.cause.several", entities=entities)
    if {event.key for event in watched.events} == {entity}:
        return Message.of("finding.late.cause.same_entity", word=word)
    return Message.of("finding.late.cause.one", entity=entity, word=word)
