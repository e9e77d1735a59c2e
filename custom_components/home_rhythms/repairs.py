"""Tells the user when the store, or who is told of alerts, needs their help."""

from collections import Counter
from typing import Any

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN, LOGGER, STORE_FILE
from .engine.text import PLAIN
from .engine.upkeep.mend import losses_in_words
from .language import home_text
from .runtime.health import StoreFault

DAMAGE_MENDED = "store_mended"
TRACES_LEFT = "traces_left"
TARGET_GONE = "target_gone"


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Ask only for a confirmation, since a damaged store has already been set aside or mended."""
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
def async_report_damage(hass: HomeAssistant, lost: Counter[str]) -> None:
    """Say that the store has been mended, and all that was lost since this was last confirmed."""
    LOGGER.error(
        "The store had damaged records, and has been mended. %s", losses_in_words(PLAIN, lost)
    )
    if (unread := ir.async_get(hass).async_get_issue(DOMAIN, DAMAGE_MENDED)) and unread.data:
        lost = lost + Counter({name: int(count or 0) for name, count in unread.data.items()})
    ir.async_create_issue(
        hass,
        DOMAIN,
        DAMAGE_MENDED,
        data=dict(lost),
        is_fixable=True,
        is_persistent=True,
        severity=ir.IssueSeverity.ERROR,
        translation_key=DAMAGE_MENDED,
        translation_placeholders={
            "file": STORE_FILE,
            "lost": losses_in_words(home_text(hass), lost),
        },
    )


@callback
def async_report_traces(hass: HomeAssistant, reason: str | None) -> None:
    """Say why what was forgotten is still on the disk or, with no reason, that it is gone."""
    if reason is None:
        ir.async_delete_issue(hass, DOMAIN, TRACES_LEFT)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        TRACES_LEFT,
        is_fixable=False,
        severity=ir.IssueSeverity.WARNING,
        translation_key=TRACES_LEFT,
        translation_placeholders={
            "file": STORE_FILE,
            "reason": home_text(hass).say(f"traces.{reason}"),
        },
    )


@callback
def async_report_targets_gone(hass: HomeAssistant, target_ids: list[str]) -> None:
    """Name the notify targets that are chosen and do not exist or, with none, end that repair."""
    if not target_ids:
        ir.async_delete_issue(hass, DOMAIN, TARGET_GONE)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        TARGET_GONE,
        is_fixable=False,
        severity=ir.IssueSeverity.ERROR,
        translation_key=TARGET_GONE,
        translation_placeholders={"targets": ", ".join(target_ids)},
    )


@callback
def async_remove_repairs(hass: HomeAssistant) -> None:
    """Delete all our repairs."""
    for name in (*(fault.value for fault in StoreFault), DAMAGE_MENDED, TRACES_LEFT, TARGET_GONE):
        ir.async_delete_issue(hass, DOMAIN, name)
