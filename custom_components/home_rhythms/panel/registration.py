"""The sidebar panel and the dashboard card: serving their bundles, and registering them."""

from functools import partial
from hashlib import blake2b
from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http import StaticPathConfig
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.components.lovelace.resources import ResourceStorageCollection
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, NAME, PANEL_PATH

_FOLDER = Path(__file__).parents[1] / "www"
_STATIC_PATH = f"/{DOMAIN}_static"
_URLS: HassKey[dict[str, str]] = HassKey(f"{DOMAIN}_bundle_urls")


async def async_setup_entry(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Show the panel and offer the card, unless this installation has no frontend."""
    if frontend.DOMAIN not in hass.config.components:
        return
    # A route cannot be removed, so it is added once and outlives the entry.
    if (urls := hass.data.get(_URLS)) is None:
        urls = hass.data[_URLS] = await hass.async_add_executor_job(_bundle_urls)
        await hass.http.async_register_static_paths([StaticPathConfig(_STATIC_PATH, str(_FOLDER))])

    frontend.add_extra_js_url(hass, urls["card"])
    entry.async_on_unload(partial(frontend.remove_extra_js_url, hass, urls["card"]))
    await _async_set_resource(hass, urls["card"])

    # Adding a watch reloads the entry. Removing the panel then would throw its user out of it,
    # so it stays until the entry is disabled or removed.
    entry.async_on_unload(partial(_async_remove_if_disabled, hass, entry))
    if not frontend.async_panel_exists(hass, PANEL_PATH):
        await panel_custom.async_register_panel(
            hass,
            frontend_url_path=PANEL_PATH,
            webcomponent_name="home-rhythms-panel",
            sidebar_title=NAME,
            sidebar_icon="mdi:metronome",
            module_url=urls["panel"],
            require_admin=True,
            handle_safe_area=True,
        )


async def async_remove(hass: HomeAssistant) -> None:
    """Take the panel out of the sidebar, and the card out of the dashboards' resources."""
    frontend.async_remove_panel(hass, PANEL_PATH, warn_if_unknown=False)
    await _async_set_resource(hass, None)


async def _async_remove_if_disabled(hass: HomeAssistant, entry: ConfigEntry) -> None:
    if entry.disabled_by:
        await async_remove(hass)


async def _async_set_resource(hass: HomeAssistant, url: str | None) -> None:
    """List the card's bundle among the dashboards' resources or, with None, take it off.

    A page that loads while Home Assistant starts is not yet told of our extra module, and never
    asks again. The resources are stored, so it finds the bundle there and in its cache.
    """
    lovelace = hass.data.get(LOVELACE_DATA)
    if not lovelace or not isinstance(resources := lovelace.resources, ResourceStorageCollection):
        return
    await resources.async_get_info()  # Loads them.
    ours = [row for row in resources.async_items() if row["url"].startswith(f"{_STATIC_PATH}/")]
    if [row["url"] for row in ours] == [url]:
        return
    for row in ours:
        await resources.async_delete_item(row["id"])
    if url:
        await resources.async_create_item({"res_type": "module", "url": url})


def _bundle_urls() -> dict[str, str]:
    """Browsers cache the bundles for a month, so each address changes with its content."""
    return {
        path.stem: f"{_STATIC_PATH}/{path.name}?v={blake2b(path.read_bytes()).hexdigest()[:12]}"
        for path in _FOLDER.glob("*.js")
    }
