"""Watched routines as JSON: their state now, and what they would have said in the past."""

import math

from ..detectors.watches import followed
from ..detectors.watches.by_time import LEARNING_DAYS, plan_for
from ..detectors.watches.rounds import Round
from ..detectors.watches.validation import check_watch
from ..detectors.watches.verdicts import Judged, judge, late_message
from ..detectors.watches.waits import allowed_seconds
from ..detectors.watches.watched import Watched
from ..model.clock import DAY, MINUTE, date_of, hhmm, weekday
from ..model.errors import RhythmsError
from ..model.findings import Json
from ..model.settings import Watch, WatchKind
from ..scene import Scene
from ..text import findings
from .lists import page

# As many days as events are kept by default. It bounds the work of a preview.
MAX_PREVIEW_DAYS = 400


def watch_states(scene: Scene) -> dict[str, Json]:
    """Each watch's state now, by id.

    `state` is `learning`, `waiting`, `done`, `late` or `cannot_tell`. `reason` says why, and
    `explanation` is its sentence.
    Also `kind`, `deadline`, `deadline_learned`, `done_at`, `late_since` and `unavailable` (the
    entity ids that cannot see). None of them changes merely because time passes.
    """
    return {watch.id: _state_json(scene, watch) for watch in scene.settings.watches}


def watch_json(scene: Scene, watch: Watch) -> Json:
    """A watch's state, with its `id`, its `name`, and what it watches.

    That is its `event_names`, its `after_names` and, for `by_time`, the moment
    that today's round `counts_from`.
    """
    opens = None
    if watch.kind is WatchKind.BY_TIME and (watched := followed(scene, watch)):
        opens = (current := judge(watched, scene.now).at(scene.now)) and current[0].opens
    return _state_json(scene, watch) | {
        "id": watch.id,
        "name": watch.name,
        "event_names": event_names(scene, watch),
        "after_names": [event_name(scene, event) for event in watch.after],
        "counts_from": scene.clock.iso_or_none(opens),
    }


def watches_page(scene: Scene, *, offset: int, limit: int) -> Json:
    """The watches as `watch_json` gives them: those that are late, and then by name."""
    rows = [watch_json(scene, watch) for watch in scene.settings.watches]
    rows.sort(key=lambda row: (row["state"] != "late", row["name"].casefold()))
    return {"rows": page(rows, offset, limit), "total": len(rows)}


def event_names(scene: Scene, watch: Watch) -> list[str]:
    """What completes a watch's routine, in words."""
    if watch.kind is WatchKind.GOT_UP:
        return [scene.text.say("watch.getting_up")]
    return [event_name(scene, event) for event in watch.events]


def event_name(scene: Scene, event: str) -> str:
    """An event of a watch in words, such as "Door opens". An unknown one is given as it is."""
    try:
        first, *_ = scene.find_events(event)
    except RhythmsError:
        return event
    if ":" not in event:
        return scene.entity(first.key).name
    return scene.text.sentence("event.does", entity=first.key, word=first.word)


def next_watch_due(scene: Scene) -> float | None:
    """The next moment at which some watch changes state if nothing else happens."""
    moments: list[float | None] = []
    for watch in scene.settings.watches:
        if watched := followed(scene, watch):
            for wait, late_at in judge(watched, scene.now).rounds:
                moments += [wait.opens, wait.ends]
                if wait.done_at is None:
                    moments += [wait.deadline, late_at, _fresh_until(watch, wait)]
    return min((at for at in moments if at and scene.now < at < math.inf), default=None)


def preview_watch(scene: Scene, watch: Watch, days: int) -> Json:
    """What a watch would have said on each of the last days, knowing only what was known then.

    Returns `start`, `end`, `late_days` (dates), `late` (each with `date`, `deadline`, `late_at`,
    `done_at` and `summary`), `cannot_tell` (each with `date`, `reason` and `explanation`), `days`
    (how many were `judged`, and how many of the rest were `learning`, `cannot_tell` or `off`) and
    `now` (as in `watch_states`). `deadlines` has the coming week's `weekday`, `from` and `deadline`
    for a `by_time` or `got_up` watch, and `within_minutes` the present wait for the others.
    """
    check_watch(watch)
    watched, clock = Watched.of(scene, watch), scene.clock
    today = clock.day(scene.now)
    seen = (scene.history.first_seen(key) or scene.now for key in watched.sensors)
    seen_since = (min if watch.kind is WatchKind.GOT_UP else max)(seen, default=scene.now)
    start = clock.at(today - min(max(days, 1), MAX_PREVIEW_DAYS) + 1)
    start = max(start, seen_since, scene.history.kept_since)
    # Each day learns from the weeks before it. Read them all at once, not again for every day.
    watched.moments(watched.events + watched.after, start - (LEARNING_DAYS + 4) * DAY, scene.now)
    judged = judge(watched, start)
    late, untold = [], {}
    outcomes = dict.fromkeys(range(clock.day(start), today + 1), "judged")
    for wait, late_at in judged.rounds:
        if late_at is not None and start < late_at <= scene.now:
            late.append(_late_json(watched, wait, late_at))
        elif wait.deadline is None:
            for day in _days_of(watched, wait) & outcomes.keys():
                outcomes[day] = "off" if wait.day_off else "learning"
        elif start < wait.deadline < wait.settled_at and wait.deadline <= scene.now:
            untold[clock.day(wait.deadline)] = judged.visibility.excuse(wait, wait.deadline)
    outcomes |= dict.fromkeys(untold, "cannot_tell")
    return {
        "start": clock.iso(start),
        "end": clock.iso(scene.now),
        "late_days": sorted({row["date"] for row in late}),
        "late": late,
        "cannot_tell": [
            {
                "date": date_of(day).isoformat(),
                "reason": reason,
                "explanation": scene.text.say(f"watch_preview.reason.{reason}"),
            }
            for day, reason in untold.items()
        ],
        "days": {
            outcome: list(outcomes.values()).count(outcome)
            for outcome in ("judged", "learning", "cannot_tell", "off")
        },
        "deadlines": _coming_week(watched, today) if watch.kind.is_daily else [],
        "within_minutes": None if watch.kind.is_daily else _minutes(watched, today),
        "now": _state_json(scene, watch),
    }


def _state_json(scene: Scene, watch: Watch) -> Json:
    state, reason, blind = "cannot_tell", "not_followed", []
    wait, late_at = None, None
    if watched := followed(scene, watch):
        judged = judge(watched, scene.now)
        wait, late_at = judged.at(scene.now) or (None, None)
        state, reason = _state(judged, wait, late_at)
        sensors = judged.visibility.by_sensor.items()
        blind = [
            scene.entity(key).entity_id for key, seen in sensors if not seen.includes(scene.now)
        ]
    deadline, done_at = (wait.deadline, wait.done_at) if wait else (None, None)
    if deadline == math.inf or (done_at and watch.kind.has_start):
        deadline = None
    if watched and watch.kind is WatchKind.RECURS:
        done_at = watched.last_done(scene.now)
    fixed = watch.deadline_seconds if watch.kind.is_daily else watch.within_minutes
    return {
        "state": state,
        "reason": reason,
        "explanation": scene.text.say(f"watch.reason.{reason}"),
        "kind": watch.kind.value,
        "deadline": scene.clock.iso_or_none(deadline and round(deadline)),
        "deadline_learned": fixed is None,
        "done_at": scene.clock.iso_or_none(done_at),
        "late_since": scene.clock.iso_or_none(late_at if state == "late" else None),
        "unavailable": blind,
    }


def _state(judged: Judged, wait: Round | None, late_at: float | None) -> tuple[str, str]:
    watched = judged.watched
    watch, now = watched.watch, watched.scene.now
    doubt = judged.visibility.doubt(wait, now)
    if wait and wait.day_off:
        return ("waiting", wait.day_off) if wait.done_at is None else ("done", "happened")
    if _is_learning(watched, wait):
        return "learning", "too_little_history"
    # A day's routine stays done. A wait could have begun again unseen.
    if wait and wait.done_at and (watch.kind.is_daily or doubt != "sensor_unavailable"):
        return "done", "happened"
    if doubt:
        return "cannot_tell", doubt
    if wait is None or wait.deadline is None:
        return "waiting", "not_started"
    if late_at is not None and late_at <= now:
        return "late", "deadline_passed"
    if wait.deadline <= now:
        reason = judged.visibility.excuse(wait, now)
        return "waiting" if reason == "stirring" else "cannot_tell", reason
    if now < (_fresh_until(watch, wait) or now) and watched.last_done(now):
        return "done", "happened"
    return "waiting", "not_due_yet"


def _is_learning(watched: Watched, wait: Round | None) -> bool:
    if watched.watch.kind.has_start and (wait is None or wait.done_at):
        return _minutes(watched, watched.scene.clock.day(watched.scene.now)) is None
    return wait is not None and wait.deadline is None


def _fresh_until(watch: Watch, wait: Round) -> float | None:
    """Until when a recurring routine counts as done: for the first half of its wait."""
    recurs = watch.kind is WatchKind.RECURS
    return (wait.opens + wait.deadline) / 2 if recurs and wait.deadline else None


def _late_json(watched: Watched, wait: Round, late_at: float) -> Json:
    scene, clock = watched.scene, watched.scene.clock
    message = late_message(watched, wait, late_at)
    return {
        "date": date_of(clock.day(late_at)).isoformat(),
        "deadline": clock.iso_or_none(wait.deadline),
        "late_at": clock.iso(late_at),
        "done_at": clock.iso_or_none(wait.done_at),
        "summary": findings.sentence(scene.text, message, scene.now, closed_at=late_at),
    }


def _days_of(watched: Watched, wait: Round) -> set[int]:
    clock = watched.scene.clock
    if watched.watch.kind.is_daily:
        return {clock.day(wait.opens + DAY / 2 - 1)}
    return set(range(clock.day(wait.opens), clock.day(min(wait.ends, watched.scene.now)) + 1))


def _coming_week(watched: Watched, today: int) -> list[Json]:
    plans = {weekday(day): plan_for(watched, day) for day in range(today, today + 7)}
    return [
        {
            "weekday": day,
            "from": hhmm(plan.opens),
            "deadline": None if plan.deadline is None else hhmm(plan.deadline),
        }
        for day, plan in sorted(plans.items())
        if day in watched.watch.weekdays
    ]


def _minutes(watched: Watched, day: int) -> float | None:
    seconds = allowed_seconds(watched, day)
    return None if math.isnan(seconds) else seconds / MINUTE
