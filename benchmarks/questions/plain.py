"""The plainest questions with every sort of period, so that no figure is tied to one of them."""

from collections.abc import Iterator
from random import Random

from .phrasings import PHRASINGS
from .written import Written

_FIGURES = {"latest": "last", "after": "first"}
_MORE = {
    "count": (
        "How many times has the {thing} {did} {when}?",
        "How many times was the {thing} {done} {when}?",
    ),
    "whether": ("Was the {thing} {done} {when}?", "Has the {thing} been {done} {when}?"),
    "first": ("When did the {thing} first {do} {when}?",),
    "held": ("Was the {thing} {state} {when}?", "Was the {thing} {state} at all {when}?"),
    "last": ("When did the {thing} {do} {when}?", "What time was the {thing} {done} {when}?"),
    "state": (
        "Is the {thing} {state}?",
        "Is the {thing} {state} now?",
        "Was the {thing} {state} at 3 pm?",
    ),
    "elapsed": ("How long ago did the {thing} {do}?", "How long since the {thing} last {did}?"),
    "usual": ("When does the {thing} usually {do}?", "What time does the {thing} {do}?"),
}
_PER_DAY = {
    "count": ("How often does the {thing} {do}?", "How often does the {thing} usually {do}?"),
    "duration": (
        "How long is the {thing} usually {state}?",
        "How long is the {thing} {state} a day?",
        "How long is the {thing} usually {state} at weekends?",
        "How long does the {thing} usually stay {state}?",
    ),
}
# The name, the entity and its event, and the forms of its verb.
_THINGS = (
    ("back door", "binary_sensor.back_door", "opened", "open", "opened", "opened", "open"),
    ("hall light", "light.hall", "on", "turn on", "came on", "switched on", "on"),
    ("dishwasher", "sensor.dishwasher_power", "started", "run", "ran", "started", "running"),
    ("car", "sensor.charger_status", "charging", "charge", "charged", "charged", "charging"),
    ("TV", "media_player.tv", "playing", "play", "played", "played", "playing"),
    ("front door lock", "lock.front_door", "unlocked", "unlock", *["unlocked"] * 3),
    ("hall motion sensor", "binary_sensor.hall_motion", "motion_detected",
     "go off", "triggered", "triggered", "active"),
)  # fmt: skip
_PERIODS = (
    "today", "yesterday", "last night", "last week", "this morning", "on 3 March", "in February",
    "since Monday", "on Tuesday night", "in the past 3 days", "yesterday after 6 pm",
    "while we were away",
)  # fmt: skip
_EVENT_FIGURES = ("count", "whether", "first", "last")


def plain_questions(random: Random) -> Iterator[Written]:
    """Each template for each thing."""
    templates = [
        (_FIGURES.get(form, form), template, table is _PER_DAY)
        for table in (PHRASINGS, _MORE, _PER_DAY)
        for form, said in table.items()
        for template in said
        if "{thing}" in template
    ]
    for figure, template, per_day in templates:
        for thing, entity_id, event, *verbs in _THINGS:
            words = dict(zip(("do", "did", "done", "state"), verbs, strict=True))
            if figure == "whether" and words["done"] == words["state"] and "Was" in template:
                continue  # "Was it unlocked" is about the state.
            others = ("at 3 pm yesterday", "during the night") * (figure in _EVENT_FIGURES)
            when = random.choice((*_PERIODS, *others))
            text = template.format(
                thing=thing, when=when, other="mailbox", other_did="opened", **words
            )
            fields = {"entity_id": entity_id, "event": event, "figure": figure, "per_day": per_day}
            yield Written(text, fields)
