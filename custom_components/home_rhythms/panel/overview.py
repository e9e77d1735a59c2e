"""How things stand, as the panel is told after each change. This never waits for the engine."""

from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.report.patterns import READY_AFTER_DAYS
from ..engine.report.snapshot import Snapshot
from ..engine.scoring.slot_ranges import LEAST_DAYS
from ..engine.stats.flurries import MIN_OCCASIONS
from ..engine.text import Style, Writer
from ..notifications.notifier import notification_status
from ..runtime.system_clock import now


def overview(coordinator: RhythmsCoordinator, style: Style | None = None) -> Json:
    """Return the status, faults, progress, open alerts and watches, from the last snapshot."""
    found, health, iso = coordinator.data, coordinator.health, coordinator.clock.iso_or_none
    moment, style = now(), style or found.style
    status, explanation = found.status(moment, style)
    home = found.activity[None]
    return {
        "now": iso(moment),
        "status": status,
        "explanation": explanation,
        "last_cycle_at": iso(found.last_cycle_at),
        "next_cycle_at": iso(health.next_cycle_at),
        "importing": health.importing,
        "import_percent": health.import_percent,
        "import_skipped": health.import_skipped,
        "starting": health.starting,
        "faults": [
            *([health.store_fault] if health.store_fault else []),
            *(["clock_doubted"] if health.clock_doubted else []),
            *(["detector_failed"] if found.failures else []),
            *(["flooded"] if found.flooded else []),
        ],
        "followed": len(found.followed),
        "confirmed_patterns": found.patterns["confirmed"]["count"],
        "home": {"state": home["state"], "reason": home["reason"]},
        "people": [entity_id for entity_id in found.followed if entity_id.startswith("person.")],
        "notifications": notification_status(coordinator),
        "alerts": [
            {
                "title": found.alert_titles[row["id"]][style.language],
                "priority": row["priority"],
                "situation": row["situation"],
            }
            for row in found.alerts
            if row["open"]
        ],
        "milestones": _milestones(found),
        "areas": sorted(found.areas.items(), key=lambda area: area[1].casefold()),
        "watches": [
            {
                "id": watch.id,
                "name": watch.name,
                "events": watch.events,
                "after": watch.after,
                **(state := found.watches[watch.id]),
                "explanation": Writer(style).say(f"watch.reason.{state['reason']}"),
            }
            for watch in found.settings.watches
            if watch.id in found.watches
        ],
    }


def _milestones(found: Snapshot) -> list[Json]:
    """For each kind of finding, how many days have been observed of those that it needs."""
    days, home = int(found.readiness["observed_days"]), found.activity[None]
    # Observed days are counted within the discovery window, so a full one means "enough for all".
    if days >= found.settings.discovery_days - 1:
        days = max(MIN_OCCASIONS, READY_AFTER_DAYS, LEAST_DAYS)
    needs = {
        "routines": (days, MIN_OCCASIONS),
        "patterns": (days, READY_AFTER_DAYS),
        "appliances": (days, LEAST_DAYS),
    }
    if home["reason"] != "no_sensors":
        needs["rooms"] = home["learned_days"], home["days_needed"]
    return [
        {"topic": topic, "days": min(done, needed), "days_needed": needed}
        for topic, (done, needed) in sorted(needs.items(), key=lambda item: item[1][1])
    ]
