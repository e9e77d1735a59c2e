"""What must hold in any home, tried on seeded jumbles of habits, flurries, outages and trips."""

import json
from random import Random

import pytest

from home_rhythms_engine.report.rhythms import actogram, list_rhythms
from home_rhythms_engine.report.watches import preview_watch
from tests.engine.homes import Home
from tests.engine.rhythms.habits import OPENED, at_random, habit, leave, raised, replay, with_door
from tests.engine.watches.watching import by_time, recurs

ZONES = ("Europe/Berlin", "America/Havana", "Australia/Lord_Howe", "Pacific/Kiritimati")


def jumble(seed):
    """Eighty days, which take in a clock change where the zone has one."""
    random = Random(seed)
    home = Home(80, random.choice(("2026-02-16", "2026-09-21")), random.choice(ZONES))
    moments = []
    for part in range(random.randint(1, 3)):
        first, last = random.randrange(30), random.randrange(40, 80)
        if random.random() < 0.6:
            days = range(first, last, random.choice((1, 1, 2, 7)))
            hour, spread = random.choice((0, 2.5, 7, 23.9)), random.choice((0, 0.5, 4))
            moments += habit(home, hour, days, spread, seed + part)
        else:
            moments += at_random(home, random.choice((0.1, 1, 30)), first, last, seed + part)
    starts = [random.uniform(home.start, home.until) for _ in range(8)]
    stretches = [(at, at + random.choice((60, 5e3, 9e4, 9e5))) for at in starts]
    home.gaps = stretches[: random.randrange(5)]
    return leave(with_door(home, moments), *stretches[5 : random.randrange(5, 9)])


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(20))
def test_findings_are_sound_and_rest_on_no_later_day(seed):
    home = jumble(seed)
    scene = replay(home, predict_next_window=True)
    listed = list_rhythms(scene)["rhythms"]
    for row in listed:
        assert row["sample_count"] >= 5
        assert 0 < row["confidence"] <= 1
        assert row["pattern_type"] == "irregular_recurring" or row["coefficient_of_variation"] < 0.3
    watches = (by_time(presence=("person.ana",)), by_time(1), recurs())
    previews = [preview_watch(scene, watch, 30) for watch in watches]
    json.dumps([listed, actogram(scene, OPENED, 80), previews], allow_nan=False)

    cut = home.at(60)
    earlier = {row["id"] for row in raised(replay(home, until=cut))}
    assert earlier == {
        row.id for row in scene.ledger.observations.values() if row.detected_at <= cut
    }
