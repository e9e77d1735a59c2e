"""Alerts a month in untouched homes, and how soon a stop of all movement is an urgent alert.

Every alert in an untouched home counts as false. A stop is tried every two hours, wherever no door
has just been used, and is scored against the baseline as it then stood.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from benchmarks.occupancy.trials import LEARNING_DAYS, frozen
from benchmarks.occupancy.variants import first_row_at
from home_rhythms_engine import replay
from home_rhythms_engine.alerts import alerts
from home_rhythms_engine.detectors.occupancy.activity import SLOT_HOURS, Calendar
from home_rhythms_engine.detectors.occupancy.baseline import Aspect, Baseline, baseline_of
from home_rhythms_engine.detectors.occupancy.checking import score
from home_rhythms_engine.detectors.occupancy.signs_of_life import SignsOfLife, read_signs_of_life
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.entities import Site, SiteReason, Siting
from home_rhythms_engine.model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.model.spans import Spans
from home_rhythms_engine.readers import read_recording
from home_rhythms_engine.scene import Scene

MONTH = 30 * DAY
# A slot more than two hours, so that the trials move round the clock from day to day.
TRIAL_SLOTS = 2 * HOUR // SLOT_SECONDS + 1
# A silence that begins this soon after a door's use may truly be an outing, so is not tried.
DOOR_SECONDS = 15 * MINUTE
DAYTIME_HOURS = (9, 18)


@dataclass
class Outcome:
    months: float = 0.0
    alerts: Counter[str] = field(default_factory=Counter)
    """By situation."""
    trials: list[tuple[float, float]] = field(default_factory=list)
    """The hour of the day of each stop, and the hours to its alert. None in a day counts as 24."""

    def __add__(self, other: "Outcome") -> "Outcome":
        months, trials = self.months + other.months, self.trials + other.trials
        return Outcome(months, self.alerts + other.alerts, trials)

    def __str__(self) -> str:
        rates = (f"{name} {count / self.months:.2f}" for name, count in self.alerts.most_common())
        text = f"{self.months:4.1f} months, {self.alerts.total() / self.months:.2f} alerts a month"
        if self.trials:
            hours, waits = np.array(self.trials).T
            by_day = waits[(hours >= DAYTIME_HOURS[0]) & (hours < DAYTIME_HOURS[1])]
            median = np.median(by_day) if len(by_day) else np.nan
            text += f"; {len(waits):4} stops: mean {waits.mean():.2f} h, by day {median:.2f} h"
        return f"{text} ({', '.join(rates)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--homes", type=Path, required=True, help="folders with history.csv and home.json"
    )
    parser.add_argument("--match", default="*", help="a pattern for the folders' names")
    parser.add_argument("--only", nargs="+", help="the detectors to run, such as occupancy")
    parser.add_argument("--outer-doors", nargs="+", default=[], help="ids, in place of learning")
    parser.add_argument("--sensitivity", type=float, default=Settings().false_alarms_per_month)
    parser.add_argument("--say", action="store_true", help="print each alert's sentence")
    options = parser.parse_args()
    settings = Settings(false_alarms_per_month=options.sensitivity)
    outcomes = []
    for path in sorted(options.homes.glob(f"{options.match}/history.csv")):
        recording = read_recording([path], path.with_name("home.json"))
        if recording.last_row_at - first_row_at(recording) < (LEARNING_DAYS + 3) * DAY:
            continue
        outer = Siting(Site.OUTER_DOOR, SiteReason.CHOSEN)
        for name in recording.entities.keys() & options.outer_doors:
            recording.entities[name] = replace(recording.entities[name], siting=outer)
        outcomes.append(evaluate(recording, settings, options.only, options.say))
        print(f"{path.parent.name:22} {outcomes[-1]}", flush=True)
    if not outcomes:
        parser.error(f"{options.homes} has no home of over {LEARNING_DAYS + 3} days")
    groups = {"first, third, ...": outcomes[::2], "second, fourth, ...": outcomes[1::2]}
    for name, group in {**groups, "all": outcomes}.items():
        if group:
            print(f"{name:22} {sum(group, Outcome())}")


def evaluate(
    recording: Recording, settings: Settings, only: list[str] | None, say: bool = False
) -> Outcome:
    start, until = first_row_at(recording), recording.last_row_at
    learned = start + LEARNING_DAYS * DAY
    engine = replay.load(recording, until, settings, only)
    baselines: dict[float, Baseline] = {}
    replay.run(engine, until, lambda at: _keep(baselines, baseline_of(engine.scene(at), None)))
    scene = engine.scene(until)
    raised = [alert for alert in alerts(scene) if alert.raised_at > learned]
    for alert in sorted(raised, key=lambda alert: alert.raised_at) if say else ():
        print(f"  {scene.clock.iso(alert.raised_at)[:16]} {scene.summary(alert.main.observation)}")
    months = (Spans.of([(learned, until)]) - recording.gaps).seconds / MONTH
    outcome = Outcome(months, Counter(alert.situation.value for alert in raised))

    signs, cycles = read_signs_of_life(scene, start), np.array(list(baselines))
    for slot in range(int(learned // SLOT_SECONDS), signs.stop - SLOTS_PER_DAY, TRIAL_SLOTS):
        moment = slot * SLOT_SECONDS
        if len(earlier := cycles[cycles <= moment]) and not recording.gaps.clip(
            moment - DAY, moment + SLOT_SECONDS
        ):
            around = signs.between(slot - SLOTS_PER_DAY, slot + SLOTS_PER_DAY)
            if _is_indoors(scene, around.between(around.first, slot + 1)):
                wait = _hours_to_alert(scene, frozen(around, slot), baselines[earlier[-1]])
                outcome.trials.append((scene.clock.local(moment).hour, wait))
    return outcome


def _keep(baselines: dict[float, Baseline], baseline: Baseline | None) -> None:
    if baseline:
        baselines[baseline.learned_at] = baseline


def _is_indoors(scene: Scene, signs: SignsOfLife) -> bool:
    """Whether someone is surely in as the last slot begins."""
    moments = (signs.starts + signs.moved)[:, :-1] * signs.fired[:, :-1]
    doors = [scene.entity(key).device_class == "door" for key in signs.keys]
    since_door = moments.max(initial=0) - moments[doors].max(initial=0)
    return not signs.away[-1] and since_door > DOOR_SECONDS


def _hours_to_alert(scene: Scene, signs: SignsOfLife, baseline: Baseline) -> float:
    """From the start of the signs' last day. A silence that was taken for an outing is missed."""
    (scored,) = score(signs, Calendar.of(signs, scene.clock), [baseline], scene.settings)
    assert scored.silences
    urgent = (scored.scores[Aspect.QUIET] >= 1) & ~scored.silences.out
    urgent = urgent[-SLOTS_PER_DAY - 1 :]
    return int(urgent.argmax()) * SLOT_HOURS if urgent.any() else 24.0


if __name__ == "__main__":
    main()
