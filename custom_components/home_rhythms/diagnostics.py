"""Diagnostics that can be attached to a public bug report."""

from dataclasses import asdict

from homeassistant.core import HomeAssistant

from .coordinator import RhythmsConfigEntry
from .engine.model.findings import Json
from .engine.report.diagnosis import diagnosis


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: RhythmsConfigEntry
) -> Json:
    """Return health, settings and findings, without names or times of day."""
    coordinator = entry.runtime_data
    data = coordinator.data
    report = {
        "status": data.status(data.at)[0],
        "readiness": data.readiness,
        "failures": data.failures,
        "health": asdict(coordinator.health),
        "choice_of_entities": {
            name: len(value) if isinstance(value, list) else value
            for name, value in entry.options.items()
            if name.startswith(("follow_", "exclude_"))
        },
    }
    if coordinator.health.store_fault:
        return report
    return report | await coordinator.async_read(diagnosis)
