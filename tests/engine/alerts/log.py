"""A home whose observations are written by hand, so that only the alerts are under test."""

from dataclasses import replace

from home_rhythms_engine import alerts
from home_rhythms_engine.model.findings import Kind, Observation, Subject
from home_rhythms_engine.model.situations import Concern
from home_rhythms_engine.report.alerts import list_alerts, quietened_json

from ..homes import Home


class Log:
    """Times are hours from the home's start. A scene shows only what was known by its hour."""

    def __init__(self, **settings):
        self.home = home = Home(400)
        for name in ("fridge", "pump", "door", *(f"thing_{n}" for n in range(12))):
            home.pulses(f"switch.{name}", [])
        home.pulses("switch.plug_a", [], device="plug").pulses("switch.plug_b", [], device="plug")
        home.pulses("switch.group", [], members=("switch.thing_0", "switch.thing_1"))
        self.engine = home.load(only=(), **settings)
        self.rows = []

    def at(self, hours):
        return self.home.start + hours * 3600

    def add(self, situation, names, at, until=None, began=None, cause="", kind=Kind.DORMANT):
        keys = tuple(self.engine.store.entities.find(f"switch.{n}").key for n in names.split())
        row = Observation(
            kind,
            f"topic {len(self.rows)}",
            Subject(),
            self.at(at),
            summary=f"{names} at {at}",
            entities=keys,
            started_at=None if began is None else self.at(began),
            closed_at=None if until is None else self.at(until),
            resolution=None if until is None else "ended",
            concern=situation and Concern(situation, self.at(at), keys, cause),
        )
        self.rows.append(row)
        return row.id

    def scene(self, hours):
        now = self.at(hours)
        with self.engine.editing(now) as scene:
            known = (
                row
                if (row.closed_at or 0) <= now
                else replace(row, closed_at=None, resolution=None)
                for row in self.rows
                if row.detected_at <= now
            )
            scene.ledger.observations.keep_only({row.id: row for row in known})
        return self.engine.scene(now)

    def alerts(self, hours, **filters):
        return list_alerts(self.scene(hours), **filters)["alerts"]

    def quietened(self, hours):
        return quietened_json(self.scene(hours))

    def answer(self, hours, answer):
        """Answer the alert that is listed first."""
        name = self.alerts(hours)[0]["id"]
        with self.engine.editing(self.at(hours)) as scene:
            alerts.answer(scene, name, alerts.Answer(answer))

    def iso(self, hours):
        return self.home.clock.iso(self.at(hours))
