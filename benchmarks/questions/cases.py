"""Generated questions, and their true answers from a recording's raw rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random

from home_rhythms_engine import replay
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import HOUR, date_of, weekday
from home_rhythms_engine.model.entities import Entity
from home_rhythms_engine.model.findings import Json
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.scene import Scene

Phrasings = Mapping[str, Sequence[str]]

VERBS = {
    "opened": {"do": "open", "did": "opened", "done": "opened", "state": "open"},
    "on": {"do": "turn on", "did": "came on", "done": "switched on", "state": "on"},
}
SYNONYMS = {"fridge": "refrigerator", "hall": "hallway", "wardrobe": "closet", "toilet": "loo"}
SUFFIXES = {"contact", "sensor"}
ABSENT = ("boathouse", "pantry", "neighbour's", "wine cellar")


@dataclass(frozen=True, slots=True)
class Case:
    """A question, with the answer that the raw rows give."""

    scene: Scene
    text: str
    kind: str
    value: float | None
    event: str | None


def word_of(entity: Entity) -> str | None:
    """The event word that questions ask of this entity, or None if it is not asked about."""
    if entity.device_class in ("door", "window", "opening"):
        return "opened"
    return "on" if entity.domain in ("light", "fan", "switch") else None


def refer(entity: Entity, random: Random) -> list[str]:
    """Words that someone might use for an entity: they may fit others too, or none."""
    name = entity.name.lower().split()
    area = (entity.area_name or "").lower().split()
    style = random.choice(("name", "name", "short", "short", "place", "alias", "absent"))
    if style == "short" and name[1:]:
        droppable = [0, 0] + [len(name) - 1] * (len(name) > 2)
        del name[random.choice(droppable)]
    elif style == "place" and area and (rest := [word for word in name if word not in area]):
        name = [*rest, "in", "the", *area]
    elif style == "alias" and entity.aliases:
        name = entity.aliases[0].split()
    elif style == "absent" and random.random() < 0.5:
        name = [*random.choice(ABSENT).split(), *name[-1:]]
    return name


def meant(said: list[str], peers: list[Entity]) -> Entity | None:
    """The one entity with just that name or, if none has, the only one that the words fit."""
    words = {*said} - {"in", "the"}
    literal, exact, fitting = set(), set(), set()
    for entity in peers:
        area = {*(entity.area_name or "").lower().split()}
        kind = {"light", "lamp"} if entity.domain == "light" else {entity.device_class, *SUFFIXES}
        for name in ({*text.lower().split()} for text in (entity.name, *entity.aliases)):
            if words <= name | area | kind:
                fitting.add(entity)
            if name - SUFFIXES <= words <= name | area:
                exact.add(entity)
            if name <= words <= name | area:
                literal.add(entity)
    # A thing that is called a lamp goes before the other lights.
    called = {entity for entity in fitting if "lamp" in words and "lamp" in entity.name.lower()}
    found = literal or exact or called or fitting
    return found.pop() if len(found) == 1 else None


def cases(recording: Recording, phrasings: Phrasings, count: int, seed: int) -> Iterator[Case]:
    """Random questions about a recording. One that names no single entity should be `unknown`."""
    random = Random(seed)
    now = recording.last_row_at - HOUR
    scene = replay.load(recording, now, Settings(), ()).scene(now)
    entities = [row for row in recording.entities.values() if word_of(row)]
    while count:
        entity, other = random.sample(entities, 2)
        word = word_of(entity) or ""
        said = refer(entity, random)
        target = meant(said, [row for row in entities if word_of(row) == word])
        when, start, end = _period(scene, phrasings, random)
        form = random.choice(("latest", "first", "last", "count", "whether", "duration", "after"))
        if form == "after" and meant(other.name.lower().split(), entities) != other:
            continue
        truth = _truth(recording, form, target or entity, other, start, end, now)
        if truth is None or recording.gaps.clip(start, end):
            continue
        text = random.choice(phrasings[form]).format(
            thing=" ".join(SYNONYMS.get(w, w) if random.random() < 0.3 else w for w in said),
            other=other.name,
            other_did=VERBS[word_of(other) or ""]["did"],
            when=when,
            **VERBS[word],
        )
        kind, value = truth if target else ("unknown", None)
        event = f"{target.entity_id}:{word}" if target else None
        yield Case(scene, text, kind, value, event)
        count -= 1


def _period(scene: Scene, phrasings: Phrasings, random: Random) -> tuple[str, float, float]:
    today, ago = scene.clock.day(scene.now), random.randint(2, 6)
    day, earlier, monday = today - ago, today - ago - 3, today - weekday(today)
    form, first, last = random.choice(
        [
            ("yesterday", today - 1, today - 1),
            ("day", day, day),
            ("day", day, day),
            ("days", earlier, day),
            ("week", monday - 7, monday - 1),
        ]
    )
    text = random.choice(phrasings[form]).format(a=date_of(first), b=date_of(last), ago=ago)
    return text, scene.clock.at(first), scene.clock.at(last + 1)


def _stretches(recording: Recording, entity: Entity, now: float) -> list[tuple[float, float]]:
    rows = recording.rows[entity.entity_id]
    times = [*rows.times.tolist(), now]
    return [
        (times[place], min(times[place + 1], now))
        for place, state in enumerate(rows.states)
        if state == "on" and times[place] <= now
    ]


def _truth(
    recording: Recording,
    form: str,
    entity: Entity,
    other: Entity,
    start: float,
    end: float,
    now: float,
) -> tuple[str, float] | None:
    """None where the question would have no answer."""
    if any(recording.rows[row.entity_id].times[0] >= start for row in (entity, other)):
        return None
    held = _stretches(recording, entity, now)
    within = [begin for begin, _ in held if start <= begin < end]
    if form == "count":
        return "count", len(within)
    if form == "whether":
        return "yes_no", bool(within)
    if form == "duration":
        return "duration", sum(max(0, min(b, end) - max(a, start)) for a, b in held)
    if form == "after":
        anchors = [at for at, _ in _stretches(recording, other, now) if start <= at < end]
        within = [at for at in within if anchors and at > anchors[-1]]
    if not within:
        return None
    return "time", {"latest": held[-1][0], "last": within[-1]}.get(form, within[0])


def _moment(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def is_right(case: Case, answer: Json) -> bool:
    """Whether the answer has the true kind and value."""
    if answer["kind"] != case.kind or case.value is None:
        return bool(answer["kind"] == case.kind)
    value = _moment(answer["value"]) if case.kind == "time" else answer["value"]
    return bool(abs(value - case.value) < 0.5)
