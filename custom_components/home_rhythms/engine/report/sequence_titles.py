"""The order in which sequences tell the day, and what each is called."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

import numpy as np

from ..detectors.patterns.model import STATUS_ORDER
from ..detectors.sequences import Sequence, SequenceName
from ..model.clock import DAY, HOUR, MINUTE
from ..model.days import Day
from ..model.entities import Site
from ..scene import Scene
from ..stats.flurries import MIN_OCCASIONS
from ..stats.usual_times import RECENT_OCCASIONS
from ..text import capitalised

# What happens before this hour belongs to the evening before.
DAY_BEGINS_SECONDS = 4 * HOUR
# A judgement: a sequence is named after a moment of the day, such as getting up, if that is mostly
# within an hour of it, and typically this near.
NEAR_SECONDS = 15 * MINUTE
_ARRIVED, _LEFT = "sequence.title.arrived", "sequence.title.left"
_PARTS_OF_THE_DAY = (
    (4, "sequence.title.night"),
    (11, "sequence.title.morning"),
    (14, "sequence.title.midday"),
    (17, "sequence.title.afternoon"),
    (23, "sequence.title.evening"),
    (24, "sequence.title.night"),
)


def in_order_of_the_day(scene: Scene) -> list[Sequence]:
    """Every sequence: by status, through the day, and then those of any hour, commonest first."""

    def place(row: Sequence) -> tuple[int, float, int, str]:
        time = (row.usual_times[0].time - DAY_BEGINS_SECONDS) % DAY if row.usual_times else DAY
        return STATUS_ORDER[row.status], time, -row.count, row.id

    return sorted(scene.shelf(Sequence).values(), key=place)


def titles(scene: Scene) -> dict[str, str]:
    """By id, the user's name for each sequence, or else what its steps and its time suggest."""
    names, text = scene.shelf(SequenceName), scene.text
    moments = _moments(scene)
    found, used = {}, set()
    for row in sorted(in_order_of_the_day(scene), key=lambda r: (STATUS_ORDER[r.status], -r.count)):
        fitting = map(text.say, _occasions(scene, row, moments))
        title = next((its for its in fitting if its not in used), "")
        used.add(title)
        found[row.id] = names[row.id].name if row.id in names else title or _by_place(scene, row)
    return found


def _moments(scene: Scene) -> dict[str, list[float]]:
    """By the key of its title, the recent times of day of coming, going, rising and bedtime."""
    days = list(scene.shelf(Day).values())
    # An absence is cut at midnight, where nobody comes or goes.
    starts, ends = ({span[side] for day in days for span in day.absences} for side in (0, 1))
    moments: dict[str, Iterable[float | None]] = {
        _ARRIVED: ends - starts,
        _LEFT: starts - ends,
        "sequence.title.got_up": [day.got_up for day in days],
        "sequence.title.went_to_bed": [day.went_to_bed for day in days],
    }
    return {
        key: scene.clock.wall(np.array(sorted(filter(None, its))[-RECENT_OCCASIONS:])).tolist()
        for key, its in moments.items()
    }


def _occasions(scene: Scene, row: Sequence, moments: dict[str, list[float]]) -> list[str]:
    words = {step.word for step in row.chain.steps}
    keys = [_ARRIVED] * ("arrived" in words)
    keys += [_LEFT] * ("left" in words)
    if keys or not row.usual_times:
        return keys
    half = sum(row.delays) / 2
    middles = [usual.time + half for usual in row.usual_times]
    by_door = any(scene.history.site(step.key) is Site.OUTER_DOOR for step in row.chain.steps)
    for key, times in moments.items():
        if key in (_ARRIVED, _LEFT) and not by_door:
            continue
        offsets = [
            min(((at - it + DAY / 2) % DAY - DAY / 2 for it in middles), key=abs) for at in times
        ]
        near = [offset for offset in offsets if abs(offset) <= HOUR + half]
        if (
            len(near) >= max(MIN_OCCASIONS, len(times) / 2)
            and abs(median(near)) <= NEAR_SECONDS + half
        ):
            keys.append(key)
    return keys


def _by_place(scene: Scene, row: Sequence) -> str:
    """The area that has most of its steps, or else its last step's entity, and the time of day."""
    entities = [scene.entity(step.key) for step in reversed(row.chain.steps)]
    areas = Counter(entity.area for entity in entities if entity.area).most_common(1)
    text, key = scene.text, "sequence.title.any_time"
    place = text.show(areas[0][0], "area") if areas else text.show(entities[0], "actor")
    if row.usual_times:
        key = next(its for end, its in _PARTS_OF_THE_DAY if row.usual_times[0].time < end * HOUR)
    return capitalised(text.say(key, place=place))
