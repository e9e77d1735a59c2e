"""The sidebar panel and the dashboard card: serving their bundles, and registering them."""

from functools import partial
from hashlib import blake2b
from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http import StaticPathConfig
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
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

    # Adding a watch reloads the entry. Removing the panel then would throw its user out of it,
    # so it stays until the entry is disabled or removed.
    entry.async_on_unload(partial(_remove_if_disabled, hass, entry))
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


@callback
def async_remove(hass: HomeAssistant) -> None:
    """Take the panel out of the sidebar."""
    frontend.async_remove_panel(hass, PANEL_PATH, warn_if_unknown=False)


@callback
def _remove_if_disabled(hass: HomeAssistant, entry: ConfigEntry) -> None:
    if entry.disabled_by:
        async_remove(hass)


def _bundle_urls() -> dict[str, str]:
    """Browsers cache the bundles for a month, so each address changes with its content."""
    return {
        path.stem: f"{_STATIC_PATH}/{path.name}?v={blake2b(path.read_bytes()).hexdigest()[:12]}"
        for path in _FOLDER.glob("*.js")
    }
