"""Diagnostics that can be attached to a public bug report."""

from dataclasses import asdict

from homeassistant.core import HomeAssistant

from .configuration.settings import choice_of
from .coordinator import RhythmsConfigEntry
from .engine.model.findings import Json
from .engine.report.diagnosis import diagnosis
from .notifications.notifier import notification_status

_ALERT_FIELDS = ("priority", "situation", "kinds", "open", "ending", "answer", "is_news")


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: RhythmsConfigEntry
) -> Json:
    """Return health, settings and findings, without names or times of day."""
    coordinator = entry.runtime_data
    data = coordinator.data
    choice = choice_of(entry)
    report = {
        "status": data.status(data.at)[0],
        "readiness": data.readiness,
        "failures": data.failures,
        "health": asdict(coordinator.health),
        "alerts": [{name: row[name] for name in _ALERT_FIELDS} for row in data.alerts],
        "quietened": [[row["situation"], row["reason"]] for row in data.quietened],
        "notifications": {
            "notify_targets": len(choice.notify_targets),
            "escalation_targets": len(choice.escalation_targets),
            "escalation_minutes": choice.escalation_minutes,
            "weekly_summary": choice.weekly_summary,
            "failures": [row["reason"] for row in notification_status(coordinator)["failures"]],
        },
        "choice_of_entities": {
            name: len(value) if isinstance(value, list) else value
            for name, value in entry.options.items()
            if name.startswith(("follow_", "exclude_"))
        },
    }
    if coordinator.health.store_fault:
        return report
    return report | await coordinator.async_read(diagnosis)
