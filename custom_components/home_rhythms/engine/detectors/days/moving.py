"""When someone moved about indoors, for questions about any period and any rooms."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ...history.signs_of_life import Role
from ...model.spans import Spans
from ...scene import Scene
from .plan import plan_of
from .sight import Sight
from .signs import Signs, read_signs, sensors_of


@dataclass(frozen=True, slots=True)
class Movement:
    """What some sensors indoors gave in a period. Beds and outer doors are not among them."""

    keys: tuple[int, ...]
    signs: Signs
    bedroom: tuple[int, ...]
    """The sensors that someone in bed can set off."""
    sittings: Spans
    """When a presence sensor had someone in view."""
    unseen: Spans


def movement(scene: Scene, among: Collection[int] | None, start: float, end: float) -> Movement:
    """The movement that these entities saw, or else the sensors that days are read from."""
    history, plan = scene.history, plan_of(scene)
    roles = sensors_of(scene)
    if among is not None:
        own = {key: role for key, role in history.life_sensors.items() if role >= Role.CONTACT}
        roles = {key: role for key, role in (roles | own).items() if key in among}
    apart = {*history.outer_doors, *plan.parts.beds}
    roles = {key: role for key, role in roles.items() if key not in apart}
    signs = read_signs(scene, roles, start, end)
    seats = [key for key, role in roles.items() if role is Role.PRESENCE]
    unseen = Sight(history, plan, roles, (start, end)).unseen
    return Movement(
        tuple(roles),
        signs.part(signs.arrives),
        tuple(key for key in plan.parts.bedroom if roles.get(key) is not Role.CONTACT),
        signs.sittings(seats, min(end, scene.now)),
        unseen | Spans.of([(-np.inf, history.kept_since)]),
    )
