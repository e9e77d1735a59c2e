"""Routines that the user asked to have watched.

A watch stores nothing but its episodes. Deadlines are worked out from history, so a new or edited
watch works at once, and a preview is the live logic run over the past.

A "round" is one wait for the routine. The cycle and the check are in this file.

validation   The rules and limits of a watch
watched      A watch with its names looked up
rounds       One round, and the rule that says whether it ran late
by_time      The rounds and deadlines of "by a time of day"
got_up       The rounds of "got up", which is late only while they are known to be in bed
counts_from  From what time of day an event counts towards such a deadline
waits        The rounds and allowed waits of "follows", "sequence" and "recurs"
steps        When a "sequence" has begun
verdicts     The rounds with their verdicts, and the message for a late one
candidates   Watches that might suit the home
"""

from ...extract.taxonomy import source_of
from ...model.clock import DAY, MINUTE
from ...model.entities import EventType
from ...model.errors import RhythmsError
from ...model.findings import Kind, Observation, Subject, stable_id
from ...model.settings import Watch, WatchKind
from ...model.situations import MOST_NAMED, Concern, Situation
from ...scene import Scene
from .rounds import Round
from .verdicts import Judged, judge, late_message
from .watched import SCRATCH, Watched

# Checks overlap a little, so that rounding cannot drop a deadline between two of them.
_OVERLAP_SECONDS = 1 * MINUTE


def cycle(scene: Scene) -> None:
    """Drop the cached deadlines, so that those of past days do not pile up."""
    scene.scratch.pop(SCRATCH, None)


def check(scene: Scene, since: float) -> None:
    """Open an episode for each deadline missed since a moment, and close those that are over."""
    topics = {topic(watch): watch for watch in scene.settings.watches}
    for episode in scene.ledger.all_ongoing():
        if episode.kind is Kind.ROUTINE_LATE and episode.topic not in topics:
            scene.ledger.close(episode, scene.now, "removed")
    for watch in topics.values():
        scene.allow_stop()
        if watched := followed(scene, watch):
            _keep_episodes(judge(watched, since - _OVERLAP_SECONDS), since - _OVERLAP_SECONDS)
        elif ongoing := scene.ledger.ongoing(topic(watch)):
            scene.ledger.close(ongoing, scene.now, "not_followed")


def topic(watch: Watch) -> str:
    """The topic of a watch's episodes."""
    return f"watch:{watch.id}"


def followed(scene: Scene, watch: Watch) -> Watched | None:
    """The watch, unless something that it names is unknown or no longer followed."""
    try:
        watched = Watched.of(scene, watch)
    except RhythmsError:
        return None
    keys = (*(event.key for event in watched.events + watched.after), *watched.presence)
    return watched if all(scene.entity(key).followed for key in keys) else None


def _keep_episodes(judged: Judged, since: float) -> None:
    """Update or close a watch's open episode, and open one for each round that turned late."""
    scene, watch = judged.watched.scene, judged.watched.watch
    if episode := scene.ledger.ongoing(topic(watch)):
        if scene.now < episode.detected_at < scene.now + DAY:
            return  # A deadline check has been further ahead than this one.
        edited = episode.details.get("watch_version") != _version(judged.watched)
        wait, late_at = judged.at(episode.detected_at) or (None, None)
        if wait and late_at is None and not edited and _may_be_in_bed(wait, episode.detected_at):
            late_at = episode.detected_at
        if wait and late_at is not None and late_at <= scene.now:
            episode = scene.ledger.retell(episode, late_message(judged.watched, wait, late_at))
            if wait.settled_at > scene.now and not scene.ledger.is_dismissed(episode.id):
                # A release that had no alerts may have opened it.
                scene.ledger.raise_concern(episode, _concern(episode.entities, scene.now))
            _close_if_over(scene, episode, wait)
        else:
            # The watch has changed, or the past has: an import, or an excluded period.
            scene.ledger.close(episode, scene.now, "edited" if edited else "withdrawn")
    for wait, late_at in judged.rounds:
        if watch.kind.is_daily and wait.opens < scene.history.kept_since:
            continue  # What happened in its window is no longer known.
        begins = wait.opens if _may_be_in_bed(wait, scene.now) else since
        if late_at is not None and max(begins, watch.active_since) < late_at <= scene.now:
            if _has_run_its_course(judged.watched, wait):
                continue
            episode = scene.ledger.open(_observation(judged.watched, wait, late_at))
            if episode.closed_at is None:
                _close_if_over(scene, episode, wait)


def _may_be_in_bed(wait: Round, at: float) -> bool:
    """Whether a round waits for getting up, and nobody was up by then.

    Nights cannot be read while an import or learning anew is under way. That must neither end an
    episode, nor let a deadline pass for good.
    """
    return wait.only_while is not None and wait.settled_at > at


def _has_run_its_course(watched: Watched, wait: Round) -> bool:
    """Whether a round already has an episode that is over. A filled gap can move its start."""
    same = topic(watched.watch), wait.deadline
    return any(
        row.resolution in ("done", "missed") and (row.topic, row.started_at) == same
        for row in watched.scene.ledger.observations.values()
    )


def _close_if_over(scene: Scene, episode: Observation, wait: Round) -> None:
    if wait.settled_at <= scene.now:
        at = max(wait.settled_at, episode.detected_at)
        scene.ledger.close(episode, at, "missed" if wait.done_at is None else "done")


def watch_version(
    watch: Watch,
    events: tuple[EventType, ...],
    after: tuple[EventType, ...],
    presence: tuple[int, ...],
) -> str:
    """A hash of what a watch asks, whatever it and its entities are called.

    Open observations hold it, so the text that is hashed is spelled out and must not change.
    """
    rule = (
        f"Watch(id={watch.id!r}, name='', kind=<WatchKind.{watch.kind.upper()}: '{watch.kind}'>, "
        f"events=(), after=(), within_minutes={watch.within_minutes}, "
        f"deadline_seconds={watch.deadline_seconds}, from_seconds={watch.from_seconds}, "
        f"weekdays={watch.weekdays}, presence=(), active_since=0.0)"
    )
    if watch.kind is WatchKind.SEQUENCE:
        rule += f" until_seconds={watch.until_seconds}, step_seconds={watch.step_seconds}"
    return stable_id(rule, events, after, presence)


def _version(watched: Watched) -> str:
    """Words that a bare entity id has gained since the first release do not make it another."""
    scene, watch = watched.scene, watched.watch

    def released(events: tuple[EventType, ...], names: tuple[str, ...]) -> tuple[EventType, ...]:
        return tuple(
            event
            for event in events
            if (entity := scene.entity(event.key)).entity_id not in names
            or event.word not in source_of(entity).added
        )

    events, after = released(watched.events, watch.events), released(watched.after, watch.after)
    return watch_version(watch, events, after, watched.presence)


def _concern(entities: tuple[int, ...], at: float) -> Concern:
    return Concern(Situation.WATCH_LATE, at, entities[:MOST_NAMED])


def _observation(watched: Watched, wait: Round, late_at: float) -> Observation:
    scene, watch, subject = watched.scene, watched.watch, Subject()
    entities = tuple(dict.fromkeys((*watched.sensors, *(event.key for event in watched.after))))
    if watch.kind is WatchKind.GOT_UP:
        entities = entities[:MOST_NAMED]
    else:
        key, word = watched.events[0]
        subject = Subject(key, word if ":" in watch.events[0] else None)
    return Observation(
        kind=Kind.ROUTINE_LATE,
        topic=topic(watch),
        subject=subject,
        detected_at=late_at,
        message=late_message(watched, wait, late_at),
        evidence_level=scene.history.evidence_level(watched.sensors, wait.opens, late_at),
        entities=entities,
        started_at=wait.deadline,
        concern=_concern(entities, late_at),
        details={
            "watch_id": watch.id,
            "watch_name": watch.name,
            "watch_version": _version(watched),
            "waiting_since": scene.clock.iso(wait.opens),
            "deadline": scene.clock.iso_or_none(wait.deadline),
        },
    )
