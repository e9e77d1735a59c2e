"""What the entities, conditions and the panel's first view show, gathered in one read."""

import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from ..detectors import days
from ..detectors.patterns.model import Status
from ..extract.taxonomy import UPTIME
from ..model.clock import DAY, HOUR
from ..model.errors import InterruptedWork
from ..model.findings import DEVIATIONS, Json, Kind
from ..model.settings import Settings
from ..scene import Scene
from ..text import Style, Writer
from .alerts import list_alerts, open_titles, quietened_json
from .days import day_json
from .observations import observation_json
from .occupancy import activity
from .patterns import pattern_readiness, pattern_summary
from .signatures import signature_scores
from .watches import next_watch_due, watch_states

STATUSES = ("disabled", "never_ran", "insufficient_data", "stale", "ok")
# How far back a condition can ask whether something was observed.
RECENT_SECONDS = 7 * DAY

T = TypeVar("T")
_LOGGER = logging.getLogger(__name__)
_NOT_READY: Json = {"ready": False, "reason": None, "observed_days": 0.0, "days_needed": 0}
_NO_PATTERNS: Json = {status.value: {"count": None, "strongest": []} for status in Status}


class Cycles(Protocol):
    """The part of the pipeline's `Progress` that a snapshot needs."""

    @property
    def last_cycle_at(self) -> float | None: ...
    @property
    def failures(self) -> dict[str, str]: ...


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The home's state at one moment. Places are keyed by area id, and the whole home by None."""

    at: float
    settings: Settings
    style: Style
    """That of its sentences."""
    last_cycle_at: float | None
    failures: dict[str, str]
    readiness: Json
    followed: list[str]
    flooded: list[str]
    """Entities that hit the cap on events within the last day."""
    patterns: Json
    alerts: list[Json]
    """Those that are open, the worst first, and then those that cleared recently."""
    alert_titles: dict[str, dict[str, str]]
    """Those of the open alerts, by id and language, since the panel's viewers have their own."""
    quietened: list[Json]
    observations: list[Json]
    """Those that are open or recent and not dismissed, newest first."""
    areas: dict[str, str]
    activity: dict[str | None, Json]
    signature_scores: dict[str | None, float]
    watches: dict[str, Json]
    next_watch_due: float | None
    today: Json
    """Today's row of `days` so far, with tonight's bedtime once that is known."""
    rising: days.Rising | None
    """Today's first getting up."""

    @property
    def dormant(self) -> list[Json]:
        return [row for row in self.observations if row["open"] and row["kind"] == Kind.DORMANT]

    @property
    def deviations(self) -> list[Json]:
        return [row for row in self.observations if row["open"] and row["kind"] in DEVIATIONS]

    def deviation_score(self, area: str | None) -> float | None:
        """The highest score of any baseline of a place. 1 is the threshold."""
        scores = self.activity.get(area, {}).get("deviation_score"), self.signature_scores.get(area)
        return max((score for score in scores if score is not None), default=None)

    @property
    def text(self) -> Writer:
        return Writer(self.style)

    def status(self, now: float, style: Style | None = None) -> tuple[str, str]:
        """One of `STATUSES`, and a sentence that says why."""
        settings, text = self.settings, Writer(style or self.style)
        if not settings.enabled:
            return "disabled", text.say("status.disabled")
        if self.last_cycle_at is None:
            return "never_ran", text.say("status.never_ran")
        allowed = settings.stale_after_intervals * settings.interval_hours
        if now - self.last_cycle_at > allowed * HOUR:
            return "stale", text.say("status.stale", hours=allowed)
        if not self.readiness["ready"]:
            if days := self.readiness["days_needed"]:
                return "insufficient_data", text.say("status.too_few_days", days=days)
            return "insufficient_data", text.say("status.too_few_events")
        return "ok", text.say("status.ok")


def take_snapshot(
    scene: Scene, progress: Cycles | None, places_from: Snapshot | None = None
) -> Snapshot:
    """Gather every report. One that fails is listed in `failures`, and left empty.

    With `places_from`, the places' activity and scores are taken over from that snapshot.
    """
    followed = [
        entity
        for entity in scene.history.store.entities.values()
        if entity.followed and entity.entity_id != UPTIME
    ]
    observations = scene.ledger.shown(
        row
        for row in scene.ledger.observations.values()
        if row.closed_at is None or row.detected_at >= scene.now - RECENT_SECONDS
    )
    observations.sort(key=lambda row: (-row.detected_at, row.id))
    failures = dict(progress.failures) if progress else {}

    def part(report: Callable[[Scene], T], otherwise: T) -> T:
        """Run one report. If it fails, log that once and return `otherwise`."""
        try:
            return report(scene)
        except (InterruptedWork, sqlite3.Error):
            raise
        except Exception as error:
            if (name := f"{report.__name__} report") not in scene.scratch:
                scene.scratch[name] = "logged"
                _LOGGER.exception("The %s failed", name)
            failures[name] = type(error).__name__
            return otherwise

    if places_from:
        places, scores = places_from.activity, places_from.signature_scores
    else:
        places, scores = part(activity, {}), part(signature_scores, {})
    return Snapshot(
        at=scene.now,
        settings=scene.settings,
        style=scene.style,
        last_cycle_at=progress.last_cycle_at if progress else None,
        failures=failures,
        readiness=part(pattern_readiness, _NOT_READY),
        followed=sorted(entity.entity_id for entity in followed),
        flooded=sorted(e.entity_id for e in followed if (e.flooded_at or 0) > scene.now - DAY),
        patterns=part(pattern_summary, _NO_PATTERNS),
        alerts=list_alerts(scene, start=scene.now - RECENT_SECONDS)["alerts"],
        alert_titles=open_titles(scene),
        quietened=quietened_json(scene),
        observations=[observation_json(scene, row) for row in observations],
        areas=scene.area_names(),
        activity=places,
        signature_scores=scores,
        watches=part(watch_states, {}),
        next_watch_due=part(next_watch_due, None),
        today=part(_today, {}),
        rising=part(_rising, None),
    )


def _today(scene: Scene) -> Json:
    bedtime = scene.clock.iso_or_none(days.latest_bedtime(scene))
    return day_json(scene, days.today(scene)) | {"went_to_bed": bedtime}


def _rising(scene: Scene) -> days.Rising | None:
    return days.rising(scene, scene.clock.day(scene.now))
