"""Listing and naming sequences, in Home Assistant."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from tests.integration.lives import DOOR, LAMP, comings, seed_habit


async def test_a_sequence_is_listed_folds_its_pairs_and_keeps_its_name_over_a_reload(home):
    await seed_habit(home)
    moments = [at + 40 for at in comings(home, range(-21, 0))]
    await home.seed("switch.kettle", home.pulses(moments, home.at(-21)))
    await home.set_up()
    [row] = (await home.call("list_sequences", status="confirmed"))["sequences"]
    assert row["events"] == [f"{DOOR}:opened", f"{LAMP}:on", "switch.kettle:on"]
    assert (await home.call("list_patterns", status="confirmed", folded=False))["total"] == 0
    assert (await home.call("list_patterns", status="confirmed"))["total"] >= 3

    await home.call("name_sequence", id=row["id"], name="Tea time")
    await home.reload()
    [named] = (await home.call("list_sequences", text="tea"))["sequences"]
    assert (named["id"], named["name"]) == (row["id"], "Tea time")
    with pytest.raises(ServiceValidationError, match="no sequence has the id x"):
        await home.call("name_sequence", id="x", name="Tea time")
