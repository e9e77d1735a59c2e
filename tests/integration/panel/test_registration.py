"""The panel and the card come and go with the entry."""

import pytest
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL, DATA_PANELS
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.config_entries import ConfigEntryDisabler, ConfigEntryState
from homeassistant.const import EVENT_PANELS_UPDATED
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.home_rhythms.panel.registration import PANEL_PATH


@pytest.fixture
async def shown(home, hass):
    assert await async_setup_component(hass, "frontend", {})
    await home.set_up()
    return home


def cards(hass):
    """The card's addresses, which must be the same in the page and among the resources."""
    urls = [url for url in hass.data[DATA_EXTRA_MODULE_URL].urls if "home_rhythms" in url]
    assert [url for url in resources(hass) if "home_rhythms" in url] == urls
    return urls


def resources(hass):
    return [row["url"] for row in hass.data[LOVELACE_DATA].resources.async_items()]


async def test_an_earlier_releases_resource_is_replaced_and_others_are_kept(home, hass):
    assert await async_setup_component(hass, "frontend", {})
    for url in ("/local/other.js", "/home_rhythms_static/card.js?v=old"):
        await hass.data[LOVELACE_DATA].resources.async_create_item(
            {"res_type": "module", "url": url}
        )
    await home.set_up()
    assert resources(hass) == ["/local/other.js", *cards(hass)]


async def test_the_panel_is_for_administrators_and_both_bundles_are_served(
    shown, hass, hass_client
):
    panel = hass.data[DATA_PANELS][PANEL_PATH]
    assert panel.require_admin
    client, (card,) = await hass_client(), cards(hass)
    for url, tag in ((panel.config["_panel_custom"]["module_url"], "panel"), (card, "card")):
        assert f'"home-rhythms-{tag}"' in await (await client.get(url)).text()


async def test_a_reload_does_not_take_the_panel_from_under_its_user(shown, hass):
    changes = async_capture_events(hass, EVENT_PANELS_UPDATED)
    await shown.reload()
    assert PANEL_PATH in hass.data[DATA_PANELS]
    assert (changes, len(cards(hass))) == ([], 1)


async def test_disabling_the_entry_hides_the_panel_until_it_is_enabled(shown, hass):
    for disabler, there in ((ConfigEntryDisabler.USER, False), (None, True)):
        await hass.config_entries.async_set_disabled_by(shown.entry.entry_id, disabler)
        await shown.settle()
        assert (PANEL_PATH in hass.data[DATA_PANELS], bool(cards(hass))) == (there, there)


async def test_field_case_21_removal_takes_the_panel_and_the_card_along(shown, hass):
    await hass.config_entries.async_remove(shown.entry.entry_id)
    assert PANEL_PATH not in hass.data[DATA_PANELS]
    assert cards(hass) == []


async def test_an_installation_without_a_frontend_loads_all_the_same(entry, hass):
    assert entry.state is ConfigEntryState.LOADED
    assert PANEL_PATH not in hass.data.get(DATA_PANELS, {})
