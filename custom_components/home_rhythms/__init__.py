"""Home Rhythms finds what follows what in a home, which routines stopped and what is unusual.

The modules here are those that Home Assistant looks for by name, and the few that all share.
`coordinator` joins the packages, each of which lists its own modules:

ingest           State changes, from Home Assistant into the store
runtime          The worker, timers, announcements and health
configuration    Options and watches
services         Actions, and questions to Assist
notifications    Alerts and the weekly summary, to phones
panel            The panel's and the card's registration and websocket commands
engine           All learning and judging. It knows nothing of Home Assistant
"""

from functools import partial

from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, EVENT_HOMEASSISTANT_STOP, Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from . import services
from .configuration.renames import async_follow_renames
from .const import AREA_PREFIX, DOMAIN
from .coordinator import RhythmsConfigEntry, RhythmsCoordinator
from .housekeeping import Housekeeper, async_sweep
from .language import home_language, load_catalogues
from .notifications import buttons
from .notifications.deliveries import DeliveriesFile
from .notifications.notifier import Notifier
from .panel import registration, websocket
from .repairs import async_clear_faults, async_remove_repairs
from .runtime import store_file
from .runtime.worker import async_open_store, store_path
from .services import assist

PLATFORMS = (Platform.BUTTON, Platform.EVENT, Platform.SENSOR)
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Load the catalogues, and register the actions and commands, which outlive the entry."""
    await hass.async_add_executor_job(load_catalogues)
    services.async_setup_services(hass)
    websocket.async_setup(hass)
    async_follow_renames(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: RhythmsConfigEntry) -> bool:
    """Open the store and begin to listen. Importing and learning go on in the background."""
    await async_sweep(hass)
    store = await async_open_store(hass)
    async_clear_faults(hass)
    entry.runtime_data = coordinator = RhythmsCoordinator(hass, entry, store)
    housekeeper = Housekeeper(coordinator, store)
    # A changed subentry reloads nothing by itself, so this listener is needed. Home Assistant
    # does not allow OptionsFlowWithReload beside it.
    entry.async_on_unload(entry.add_update_listener(_async_reload))
    for event, listener in (
        (EVENT_HOMEASSISTANT_STOP, partial(_async_stop, coordinator)),
        (EVENT_CORE_CONFIG_UPDATE, partial(_async_core_config_updated, hass, entry)),
    ):
        entry.async_on_unload(hass.bus.async_listen(event, listener))
    await housekeeper.async_mend_before_use()
    await coordinator.async_config_entry_first_refresh()
    notifier = Notifier(coordinator)
    await notifier.async_start()
    buttons.async_listen(coordinator, notifier)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    await registration.async_setup_entry(hass, entry)
    assist.async_setup_entry(hass, entry)
    housekeeper.async_start()
    coordinator.async_start()
    return True


async def async_unload_entry(hass: HomeAssistant, entry: RhythmsConfigEntry) -> bool:
    """Interrupt any import or cycle, and close the store."""
    # First, so that nothing is announced once the event entity has gone.
    await entry.runtime_data.async_shutdown()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: RhythmsConfigEntry) -> None:
    """Delete the store, any temporary copies, the deliveries, the panel and the repairs."""
    await registration.async_remove(hass)
    async_remove_repairs(hass)
    await hass.async_add_executor_job(store_file.delete, store_path(hass))
    await DeliveriesFile(hass).async_remove()
    await async_sweep(hass)


async def async_remove_config_entry_device(
    hass: HomeAssistant, entry: RhythmsConfigEntry, device: dr.DeviceEntry
) -> bool:
    """Let the user delete an area's device, once nothing is followed in that area."""
    if entry.state is not ConfigEntryState.LOADED:
        return False
    data = entry.runtime_data.data
    in_use = {AREA_PREFIX + area for area in (*data.activity, *data.signature_scores) if area}
    return all(
        name.startswith(AREA_PREFIX) and name not in in_use for _, name in device.identifiers
    )


async def _async_reload(hass: HomeAssistant, entry: RhythmsConfigEntry) -> None:
    hass.config_entries.async_schedule_reload(entry.entry_id)


async def _async_stop(coordinator: RhythmsCoordinator, _: Event) -> None:
    await coordinator.async_shutdown()


@callback
def _async_core_config_updated(hass: HomeAssistant, entry: RhythmsConfigEntry, _: Event) -> None:
    was = entry.runtime_data.clock.zone, entry.runtime_data.language
    if (dt_util.get_default_time_zone(), home_language(hass)) != was:
        hass.config_entries.async_schedule_reload(entry.entry_id)
