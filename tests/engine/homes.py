"""Small homes, built row by row."""

from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import HOUR, Clock, day_number
from home_rhythms_engine.model.entities import Entity, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.model.spans import Spans


class Home:
    """Day 0 is a Monday unless another first day is given."""

    def __init__(self, days, first_day="2026-01-05", zone="Europe/Berlin"):
        self.zone = zone
        self.clock = Clock(ZoneInfo(zone))
        self.first_day = day_number(date.fromisoformat(first_day))
        self.days = days
        self.start, self.until = self.at(0), self.at(days)
        self.entities, self.rows, self.gaps = {}, {}, []

    def at(self, day, hour=0.0):
        return self.clock.at(self.first_day + day, hour * HOUR)

    def add(self, entity_id, rows, device_class=None, **about):
        """Add (moment, state) or (moment, state, attribute) rows, to a new or known entity."""
        about = {"name": entity_id.split(".")[1].replace("_", " "), **about}
        about.setdefault("area_name", about.get("area"))
        self.entities.setdefault(entity_id, Entity(entity_id, device_class=device_class, **about))
        self.rows.setdefault(entity_id, []).extend(rows)
        return self

    def pulses(self, entity_id, moments, device_class=None, seconds=2, **about):
        """An entity that turns on at each moment, and off a little later."""
        rows = [(self.start, "off")]
        for moment in sorted(moments):
            if moment > rows[-1][0]:
                rows += [(moment, "on"), (moment + seconds, "off")]
        return self.add(entity_id, rows, device_class, **about)

    def recording(self):
        rows = {}
        for entity_id, unsorted in self.rows.items():
            ordered = sorted(unsorted, key=lambda row: row[0])
            rows[entity_id] = Rows(
                np.array([row[0] for row in ordered], dtype=float),
                [str(row[1]) for row in ordered],
                [str(row[2]) if len(row) > 2 else None for row in ordered],
            )
        return Recording(self.zone, self.entities, rows, Spans.of(self.gaps))

    def load(self, only=None, until=None, **settings):
        """An engine that holds the rows and has run nothing."""
        return replay.load(self.recording(), until or self.until, Settings(**settings), only)

    def replay(self, only=None, until=None, **settings):
        """The scene at the end of a whole replay."""
        engine = self.load(only, until, **settings)
        replay.run(engine, until or self.until)
        return engine.scene(until or self.until)


def observations(scene):
    """Every observation in the order in which it was raised, with its sentence as of now."""
    return [replace(row, summary=scene.summary(row)) for row in scene.ledger.observations.values()]
