"""Fills a catalogue's entries with values, for one reader.

A placeholder is `{value}` or `{value:format}`. Without a format, a message is said in its place.

    name, actor         An entity, or its key: "Washer power"; before a verb, "Washer"
    the, the_actor      The same inside a sentence, by the table `name`: "the washer"
    area                An area's id, or None for the whole home. For one that may lose all its
                        entities, a pair of its id and the name to fall back on
    watch               A watch's id, and the name to use once it has been deleted
    does, usually, did, done, state
                        An event word, in that form from `words.toml`, as the entry's `entity`
                        or `cause` says it. A language may add forms of its own
    duration            Seconds, in one unit: "3 hours", "2 days"
    ongoing_duration    The same, but still in hours on the second and third day: "50 hours"
    exact_duration      Seconds, in two units: "1 hour and 25 minutes"
    duration:TABLE      Any of those three, with the units that a table has in another
                        grammatical case: `{lasted:duration:dative}` looks in `dative.day`
    time                Seconds after midnight, on the reader's 12- or 24-hour clock
    date:PATTERN        A day's number, by a CLDR pattern: `{day:date:d MMMM y}`
    weekday, weekdays   0 is "Monday"; several are "on weekdays" or "on Mondays and Fridays"
    short_weekday       0 is "Mon"
    tenths              A number with one decimal
    amount, range       A number, or a low and a high one, in the entry's `unit`
    and:FORMAT, or:FORMAT
                        A list, with each item in that format, if one is given

Any other format is the key of a table, from which the value picks an entry: its own, such as
`true`, `none` or `2`; else, for a number, its plural form, such as `one`; else `other`. In that
entry, `{it}` is the value.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from babel import Locale
from babel.dates import format_date, get_day_names
from babel.lists import format_list

from ..model.clock import date_of
from ..model.entities import Entity
from ..model.messages import Message
from ..model.settings import Watch
from . import figures
from .catalogue import ENGLISH, catalogue
from .names import RUNNING, is_proper_name, with_english_article, without_last_word

# While something goes on, "2 days" would stand unchanged for a whole day of it.
_ONGOING_DAYS_FROM = 3

Values = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Style:
    """How a reader wants things written."""

    language: str = ENGLISH
    hour12: bool = False
    """Whether 20:05 is written "8:05 pm"."""


@dataclass(frozen=True, slots=True)
class Writer:
    """Puts entries and messages into words, in one style and with today's names."""

    style: Style = Style()
    entities: Mapping[int, Entity] = field(default_factory=dict)
    """By key, as they are called now."""
    watches: Sequence[Watch] = ()

    def say(self, key: str, /, **values: object) -> str:
        """An entry, filled with these values."""
        return self._fill(key, values)

    def sentence(self, key: str, /, **values: object) -> str:
        """As `say`, but with a capital first letter."""
        return capitalised(self._fill(key, values))

    def tell(self, message: Message) -> str:
        """A message, as a `sentence`."""
        return capitalised(self._fill(message.key, message.values))

    def has(self, key: str) -> bool:
        """Whether the catalogue has an entry with this key."""
        return key in catalogue(self.style.language).entries

    def show(self, value: Any, spec: str = "", values: Values | None = None) -> str:
        """One value in a format. `values` are the others of its entry."""
        name, _, argument = spec.partition(":")
        if not name:
            return self._plain(value)
        if split := _DURATIONS.get(name):
            return self._list([self._part(*part, argument) for part in split(value)])
        if self.has(f"own_word.option.{name}"):
            return self._word(value, name, values or {})
        if name in ("and", "or"):
            return self._list([self.show(item, argument, values) for item in value], name)
        if name == "date":
            return format_date(date_of(value), argument, self._locale)
        if name in ("amount", "range"):
            return self._amounts(value if name == "range" else [value], (values or {})["unit"])
        if write := _FORMATS.get(name):
            return write(self, value)
        return self._fill(self._picked(name, value), {**(values or {}), "it": value})

    @property
    def _locale(self) -> Locale:
        return catalogue(self.style.language).locale

    def _fill(self, key: str, values: Values) -> str:
        template = catalogue(self.style.language).entries[key]
        return template.format_map({n: _Placeholder(self, v, values) for n, v in values.items()})

    def _plain(self, value: object) -> str:
        if isinstance(value, Message):
            return self._fill(value.key, value.values)
        if isinstance(value, dict):  # A message inside one that can be stored.
            return self._fill(value["key"], value["values"])
        if isinstance(value, float):
            return figures.number(self._locale, value)
        return "" if value is None else str(value)

    def _word(self, word: str, form: str, values: Values) -> str:
        given = (values.get(name) for name in ("entity", "cause"))
        found = (self.entities.get(one) if isinstance(one, int) else one for one in given)
        key = f"word.{word}.{form}"
        for entity in (one for one in found if isinstance(one, Entity)):
            is_button = entity.domain == "event"
            if word in entity.options and word.lower() in RUNNING and not is_button:
                return self.say(f"word.started.{form}")
            if word in entity.options and not (is_button and self.has(key)):
                return self.say(f"own_word.{'press' if is_button else 'option'}.{form}", it=word)
            if self.has(its_way := f"domain_word.{entity.domain}.{word}.{form}"):
                return self.say(its_way)
        return self.say(key if self.has(key) else f"own_word.option.{form}", it=word)

    def _picked(self, table: str, value: object) -> str:
        if isinstance(value, int | float) and not isinstance(value, bool):
            choices = [f"{value:g}", self._locale.plural_form(value)]
        else:
            choices = [str(value).lower()]
        keys = (f"{table}.{choice}" for choice in choices)
        return next(filter(self.has, keys), f"{table}.other")

    def _list(self, items: Sequence[str], conjunction: str = "and") -> str:
        return format_list(items, "or" if conjunction == "or" else "standard", self._locale)

    def _amounts(self, numbers: Sequence[float], unit: str | None) -> str:
        *low, high = dict.fromkeys(self._plain(float(figures.rounded(n))) for n in numbers)
        kind = "percent" if unit == "%" else "with_unit" if unit else "bare"
        amount = self.say(f"amount.{kind}", number=high, unit=unit)
        return self.say("amount.range", low=low[0], high=amount) if low else amount

    def _name(self, entity: Entity | int, *, actor: bool = False, article: bool = False) -> str:
        found = entity if isinstance(entity, Entity) else self.entities[entity]
        name = found.name
        if actor and self.has(implied := f"name.implied.{found.device_class or found.domain}"):
            name = without_last_word(name, self.say(implied).split())
        if not article:
            return name
        return self.say(
            "name.person" if is_proper_name(found.domain, name) else "name.thing", it=name
        )

    def _part(self, count: int, unit: str, case: str) -> str:
        if self.has(f"{case}.{unit}.other"):
            return self.show(count, f"{case}.{unit}")
        return figures.count_of(self._locale, count, unit)

    def _area(self, area: str | Sequence[str] | None) -> str:
        if area is None:
            return self.say("home")
        area, fallback = (area, "") if isinstance(area, str) else area
        # An entity that is no longer followed keeps the name that its area had then.
        named = (e for e in self.entities.values() if e.area == area and e.area_name)
        found = max(named, key=lambda entity: entity.followed, default=None)
        return (found and found.area_name) or fallback or area

    def _watch(self, id_and_name: Sequence[str]) -> str:
        watch_id, last_name = id_and_name
        return next((watch.name for watch in self.watches if watch.id == watch_id), last_name)

    def _time(self, seconds: float) -> str:
        pattern = self.say("clock.hour12" if self.style.hour12 else "clock.hour24")
        return figures.time_of_day(self._locale, seconds, pattern)

    def _weekdays(self, days: Sequence[int]) -> str:
        named = "weekdays." + "".join(map(str, sorted(days)))
        return self.say(named if self.has(named) else "weekdays.other", days=days)


_DURATIONS: dict[str, Callable[[float], list[figures.Part]]] = {
    "duration": figures.duration,
    "ongoing_duration": lambda seconds: figures.duration(seconds, _ONGOING_DAYS_FROM),
    "exact_duration": figures.duration_in_two_units,
}
_FORMATS: dict[str, Callable[[Writer, Any], str]] = {
    "name": Writer._name,
    "actor": lambda w, entity: w._name(entity, actor=True),
    "the": lambda w, entity: w._name(entity, article=True),
    "the_actor": lambda w, entity: w._name(entity, actor=True, article=True),
    "english_article": lambda _, name: with_english_article(name),
    "area": Writer._area,
    "watch": Writer._watch,
    "time": Writer._time,
    "weekday": lambda w, day: get_day_names(locale=w._locale)[day],
    "short_weekday": lambda w, day: get_day_names("abbreviated", locale=w._locale)[day],
    "tenths": lambda w, value: figures.tenths(w._locale, value),
    "weekdays": Writer._weekdays,
}


@dataclass(slots=True)
class _Placeholder:
    """Lets `str.format` parse the entry, and hands each format back to the writer."""

    writer: Writer
    value: object
    values: Values

    def __format__(self, spec: str) -> str:
        return self.writer.show(self.value, spec, self.values)


def capitalised(text: str) -> str:
    """The text with a capital first letter. A name such as "iPad" is left as it is."""
    if text.startswith(("'s ", "\u2019s ")):  # Dutch has "'s Ochtends".
        return text[:3] + capitalised(text[3:])
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
