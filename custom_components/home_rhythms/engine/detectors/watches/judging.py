"""A watch's rounds with their verdicts, shared by its state, its episodes and its preview."""

from dataclasses import dataclass

from ... import phrases
from ...model.entities import EventType
from ...model.settings import WatchKind
from . import by_time, waits
from .events import Watched
from .rounds import Round, Sight

_ROUNDS = {
    WatchKind.BY_TIME: by_time.rounds,
    WatchKind.FOLLOWS: waits.follows_rounds,
    WatchKind.RECURS: waits.recurs_rounds,
}


@dataclass(frozen=True, slots=True)
class Judged:
    watched: Watched
    sight: Sight
    rounds: list[tuple[Round, float | None]]
    """Each with the moment at which it turned late or, if nothing changes, will."""

    def at(self, moment: float) -> tuple[Round, float | None] | None:
        """The last round to have opened by then."""
        return next((row for row in reversed(self.rounds) if row[0].opens <= moment), None)


def judge(watched: Watched, start: float) -> Judged:
    """The rounds since a moment. Each rests only on what was known at its own time."""
    rounds = _ROUNDS[watched.watch.kind](watched, start)
    sight = Sight(watched, min([start, *(wait.opens for wait in rounds)]))
    return Judged(watched, sight, [(wait, sight.late_at(wait)) for wait in rounds])


def late_sentence(watched: Watched, wait: Round, late_at: float) -> str:
    """Such as "Morning is late: the kettle hasn't turned on by 09:15."."""
    watch, scene = watched.watch, watched.scene
    if watch.kind is WatchKind.BY_TIME:
        when = f"by {scene.clock.local(wait.deadline or late_at):%H:%M}"
    else:
        waited = phrases.duration(late_at - wait.opens)
        when = f"for {waited}"
        if watch.kind is WatchKind.FOLLOWS:
            when = f"in the {waited.removeprefix('1 ')} since {_happened(watched, watched.after)}"
    first = watched.events[0]
    if len(watched.events) == 1:
        missing = f"{phrases.actor(scene.entity(first.key))} hasn't {phrases.has_done(first.word)}"
    else:
        missing = f"there has been no sign of it from {_either(watched, watched.events)}"
    return f"{watch.name} is late: {missing} {when}."


def _happened(watched: Watched, events: tuple[EventType, ...]) -> str:
    if len(events) > 1:
        return f"a change of {_either(watched, events)}"
    same = watched.sensors == (events[0].key,)
    who = "it" if same else phrases.actor(watched.scene.entity(events[0].key))
    return f"{who} {phrases.did(events[0].word)}"


def _either(watched: Watched, events: tuple[EventType, ...]) -> str:
    names = list(dict.fromkeys(phrases.actor(watched.scene.entity(event.key)) for event in events))
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))
