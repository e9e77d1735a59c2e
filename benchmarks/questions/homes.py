"""Made-up homes whose things have names that are easy to confuse."""

from random import Random

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, MINUTE
from home_rhythms_engine.model.entities import Entity, Rows

START = 1_767_567_600.0  # Monday 5 January 2026 in Berlin.
AREAS = ("Kitchen", "Hall", "Bedroom", "Guest bedroom", "Bathroom", "Office", "Garage", "Attic")
# The noun, its domain and device class, what may stand before it, and what an integration appends.
KINDS = (
    ("door", "binary_sensor", "door", ("front", "back", "side", "shed"), ("contact", "sensor")),
    ("window", "binary_sensor", "window", ("north", "bay", "small", "roof"), ("contact", "sensor")),
    ("cupboard", "binary_sensor", "opening", ("medicine", "tall", "corner"), ("door", "sensor")),
    ("cabinet", "binary_sensor", "opening", ("medicine", "filing", "tool"), ("door", "contact")),
    ("drawer", "binary_sensor", "opening", ("top", "bottom", "cutlery"), ("1", "2", "sensor")),
    ("light", "light", None, ("ceiling", "night", "desk", "wall"), ("1", "2", "strip")),
    ("lamp", "light", None, ("floor", "desk", "reading"), ("1", "2")),
    ("fan", "fan", None, ("ceiling", "extractor", "desk"), ("1", "2")),
)


def made_up_home(seed: int, entities: int = 30, days: int = 21, per_day: float = 3) -> Recording:
    """A home whose names overlap, and whose entities are used at random times."""
    random, times = Random(seed), np.random.default_rng(seed)
    described: dict[str, Entity] = {}
    while len(described) < entities:
        noun, domain, device_class, qualifiers, suffixes = random.choice(KINDS)
        area, qualifier = random.choice(AREAS), random.choice(qualifiers)
        before = random.choice((area, area, qualifier, qualifier, f"{area} {qualifier}"))
        name = f"{before} {noun} {random.choice(('', '', random.choice(suffixes)))}".strip()
        entity_id = f"{domain}.{name.lower().replace(' ', '_')}"
        aliases = (f"{random.choice(('old', 'blue', 'big'))} {noun}",) * (random.random() < 0.1)
        described[entity_id] = Entity(entity_id, name, device_class, None, area, area, aliases)
    rows = {}
    for entity_id in described:
        begins = np.sort(times.uniform(START, START + days * DAY, round(days * per_day)))
        room = np.diff(begins, append=START + days * DAY)
        ends = begins + np.minimum(times.exponential(5 * MINUTE, len(begins)) + 1, room / 2)
        moments = np.append(START, np.column_stack([begins, ends]).ravel()).round(3)
        rows[entity_id] = Rows(moments, ["off", *["on", "off"] * len(begins)])
    return Recording("Europe/Berlin", described, rows)
