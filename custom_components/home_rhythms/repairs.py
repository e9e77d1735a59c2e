"""Tells the user when the store needs their help."""

from typing import Any

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN, STORE_FILE
from .runtime.health import StoreFault


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Ask only for a confirmation, since a damaged store has already been set aside."""
    return ConfirmRepairFlow()


@callback
def async_raise_fault(hass: HomeAssistant, fault: StoreFault, file: str = STORE_FILE) -> None:
    """Create the repair for a fault, in place of that for an earlier one."""
    async_clear_faults(hass, but=fault)
    set_aside = fault is StoreFault.CORRUPT
    ir.async_create_issue(
        hass,
        DOMAIN,
        fault.value,
        is_fixable=set_aside,
        is_persistent=set_aside,
        severity=ir.IssueSeverity.ERROR,
        translation_key=fault.value,
        translation_placeholders={"file": file},
    )


@callback
def async_clear_faults(hass: HomeAssistant, but: StoreFault | None = None) -> None:
    """Delete the repairs for faults that have ended. That for a damaged store waits to be read."""
    for fault in set(StoreFault) - {StoreFault.CORRUPT, but}:
        ir.async_delete_issue(hass, DOMAIN, fault.value)


@callback
def async_remove_repairs(hass: HomeAssistant) -> None:
    """Delete all our repairs."""
    for fault in StoreFault:
        ir.async_delete_issue(hass, DOMAIN, fault.value)
