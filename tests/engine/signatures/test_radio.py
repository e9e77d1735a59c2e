"""An area's radio links, taken together."""

import pytest

from home_rhythms_engine.model.findings import Kind, Subject
from home_rhythms_engine.report.signatures import area_baselines
from tests.engine.homes import Home

from .readings import ONLY, daily, deviations, drifts, during, found, hours_after, sample


def links(change, days=17, areas=("hall", "study", "attic")):
    """Two signal strengths and a link quality in each area. `change` is in dB."""
    home = Home(days)
    for area in areas:
        for number, (suffix, level, scale) in enumerate(
            (("a", -60, 1), ("b", -75, 1), ("c_lqi", 150, 4))
        ):
            sample(
                home,
                f"sensor.{area}_{suffix}",
                lambda d, a=area, n=number, x=level, k=scale: daily(d, x, k) + k * change(a, n, d),
                "signal_strength" if level < 0 else None,
                noise=2 * scale, digits=0, area=area, unit="dBm" if level < 0 else None,
            )  # fmt: skip
    return home


@pytest.mark.parametrize("shifts", [(-10, -10, -10), (10, -12, 0)])
def test_a_shift_shared_by_the_links_of_a_room_is_one_finding_about_that_room(shifts):
    home = links(lambda area, number, days: shifts[number] * (area == "hall") * during(days, 14))
    (deviation,) = deviations(home)
    assert (deviation.kind, deviation.subject) == (Kind.SIGNATURE_CHANGED, Subject(area="hall"))
    assert 0 < hours_after(home, deviation, 14) <= 4
    assert deviation.details["baseline"]["kind"] == "radio"
    assert len(deviation.details["links"]) == 3
    assert deviation.closed_at is None


def test_one_link_alone_or_a_short_shadow_says_nothing_about_a_room():
    def change(area, number, days):
        return -20 * (during(days, 13) if number == 0 else during(days, 15, 15.04))

    assert not deviations(links(change, areas=["hall"]))


def test_the_two_sensors_of_one_device_are_one_witness():
    def home(device):
        made = Home(16)
        for name, level, shift in (
            ("plug_rssi", -60, -15),
            ("plug_lqi", 150, -60),
            ("lamp_rssi", -70, 0),
        ):

            def values(days, a=level, b=shift):
                return a + b * during(days, 14)

            sample(made, f"sensor.{name}", values, noise=1, area="hall", device=device(name))
        return made

    assert deviations(home(lambda name: name))
    assert not deviations(home(lambda name: name[:4]))


def test_a_moved_hub_is_one_finding_about_the_home():
    (deviation,) = deviations(links(lambda area, number, days: -12 * during(days, 14)))
    assert deviation.subject == Subject()
    assert deviation.summary.startswith("Home: the radio links have shifted together")


def test_links_that_fade_slowly_give_drift():
    scene = links(lambda area, number, days: -0.18 * days, 55, ["hall"]).replay(ONLY)
    assert not found(scene)
    assert [drift.subject for drift in drifts(scene)] == [Subject(area="hall")]


def test_an_area_tells_what_its_links_usually_read():
    home = links(lambda *_: 0, 12, ["hall"])
    assert not area_baselines(home.replay(ONLY, home.at(5)), "hall")["radio"]["ready"]
    radio = area_baselines(home.replay(ONLY), "hall", home.at(11, 15))["radio"]
    assert [link["usual"] for link in radio["links"]] == pytest.approx([-59, -74, 154], rel=0.03)
    assert all(link["low"] < link["usual"] < link["high"] for link in radio["links"])
