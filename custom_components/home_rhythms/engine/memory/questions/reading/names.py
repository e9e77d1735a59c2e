"""What people call things: synonyms, kinds, what a thing is for, and what a sensor measures."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ....model.entities import Entity
from .tokens import name_tokens, stem, stems

# The first of each row stands for the rest.
_SAME = (
    "fridge refrigerator", "tv television telly", "sofa couch settee", "cupboard cabinet",
    "wardrobe closet", "toilet loo wc lavatory", "hall hallway corridor", "tap faucet",
    "vacuum hoover roomba robovac", "stove cooker hob", "dryer drier", "doorbell bell",
    "plug socket outlet", "blind shade", "back rear", "basement cellar", "garden yard backyard",
    "temperature temp", "office study", "car ev vehicle", "mailbox letterbox postbox",
    "sprinkler irrigation", "internet broadband", "solar pv photovoltaic", "pantry larder",
    "outdoor outside outdoors external exterior", "pill medicine medication meds tablet",
    "house home household flat apartment", "electricity electric electrical leccy",
    "co2 carbon dioxide", "boiler furnace", "heater radiator",
    "front entrance", "heatpump ashp",
)  # fmt: skip
_SYNONYMS = {stem(word): stem(row.split()[0]) for row in _SAME for word in row.split()}
_SHORT_FORMS = {
    "washing machine": "washer",
    "laundry machine": "washer",
    "tumble dryer": "dryer",
    "tumble drier": "dryer",
    "clothes dryer": "dryer",
    "living room": "lounge",
    "sitting room": "lounge",
    "front room": "lounge",
    "family room": "lounge",
    "air conditioner": "ac",
    "air conditioning": "ac",
    "heat pump": "heatpump",
    "letter box": "mailbox",
    "mail box": "mailbox",
    "deep freeze": "freezer",
    "co 2": "co2",
}
_COMPOUNDS = {stems(phrase.split()): stem(word) for phrase, word in _SHORT_FORMS.items()}


def terms(words: Sequence[str]) -> list[str]:
    """Each word's stem, with one standing for all that mean the same. A compound has one."""
    stemmed = [stem(word) for word in words]
    result = [_SYNONYMS.get(term, term) for term in stemmed]
    for place, pair in enumerate(pairwise(stemmed)):
        if compound := _COMPOUNDS.get(pair):
            result[place : place + 2] = compound, compound
    return result


@lru_cache(maxsize=4096)
def terms_of(text: str) -> frozenset[str]:
    """The `terms` of a name, or of a list of words, without articles."""
    words = name_tokens(text)
    return frozenset(term for term, word in zip(terms(words), words, strict=True) if stems([word]))


GENERIC = terms_of("sensor power contact status state occupancy presence plug meter monitor")
"""Words of a name that say how a thing is measured, and that people leave out."""
WHOLE_HOME = terms_of("house whole total main mains grid import smart utility supply consumption")
"""Words of a name that say that a meter is the whole home's."""
OUTDOORS = terms_of("outdoor garden out")

# By device class or, failing that, by domain.
_KINDS = {
    "door": "door",
    "garage_door": "garage door",
    "garage": "garage door",
    "window": "window",
    "opening": "contact",
    "motion": "motion detector pir",
    "occupancy": "occupancy presence",
    "presence": "occupancy presence",
    "connectivity": "connection connectivity",
    "uptime_monitor": "monitor status",
    "power": "plug appliance",
    "moisture": "moisture leak",
    "smoke": "smoke alarm detector",
    "light": "light",
    "cover": "cover blind",
    "switch": "switch plug",
    "media_player": "media player",
    "climate": "thermostat heating climate",
    "alarm_control_panel": "alarm system panel",
    "vacuum": "vacuum robot cleaner",
    "lawn_mower": "lawn mower robot",
    "enum": "status state",
    "event": "button",
    "input_button": "button",
    "weather": "weather rain",
    "binary_sensor": "",
    "person": "",
}
# By a word of a thing's name or kind: the words that can stand for the thing, and then those that
# are understood only of it. "Cleaned" is a vacuum's run, and nothing that a fridge does.
_ABOUT = {
    "washer": ("laundry washing wash", "load clothes machine spin programme program"),
    "dishwasher": ("dishes", "load wash"),
    "dryer": ("tumble dry dried", "load clothes laundry"),
    "kettle": ("tea cuppa brew boil", "cup make made water"),
    "coffee": ("brew espresso", "cup make made maker machine"),
    "oven": ("bake", "cook"),
    "stove": ("cook", ""),
    "charger": (
        "car charge wallbox",
        "battery plug plugged top topped juice recharge session",
    ),
    "wallbox": ("car charge charger", "plug plugged top topped recharge session"),
    "car": ("charge", "electric"),
    "vacuum": ("", "clean floor base"),
    "mower": ("mow mown", "grass cut"),
    "tv": ("viewing", "watch screen set"),
    "sprinkler": ("", "water garden lawn"),
    "pill": (
        "pillbox dose dosette",
        "lid case take took taken box dispenser organiser organizer remember",
    ),
    "pillbox": ("pill dose dosette", "take took taken box dispenser organiser remember"),
    "mailbox": ("post mail postman mailman postie letters", "come came arrive deliver delivery"),
    "doorbell": ("ring rang rung", "door"),
    "thermostat": ("heating", "central boiler"),
    "alarm": ("", "burglar security house"),
    "internet": ("wifi", "connection"),
    "solar": (
        "panels",
        "sun generate generation produce production yield output make made roof array",
    ),
    "fan": ("extractor", "exhaust"),
    "light": ("lamp lighting", "burning bulb"),
    "blind": ("", "draw drawn"),
    "pump": ("", "pumped"),
    "heatpump": ("", "compressor"),
    "fridge": ("", "compressor"),
    "freezer": ("", "compressor"),
    "heater": ("", "electric space"),
    "pool": ("", "swimming"),
    "tank": ("", ""),
    "boiler": ("", ""),
    "cpu": ("", ""),
    "appliance": ("", ""),
}
_STANDS_FOR = {stem(word): terms_of(row[0]) for word, row in _ABOUT.items()}
_GOES_WITH = {stem(word): terms_of(row[1]) for word, row in _ABOUT.items()}
APPLIANCES = frozenset(_STANDS_FOR)
"""A sensor with one of these in its name is that thing's, and not its room's or the home's."""

_ENERGY = "electricity energy power kwh kilowatt kw watt units juice"
# By device class, the words that ask for such a reading.
_MEASURES = {
    "temperature": "temperature thermometer mercury degrees warm warmer warmest warmth hot hotter "
    "hottest "
    "cold colder coldest cool cooler coolest chilly chillier chilliest mild milder mildest nippy "
    "celsius fahrenheit heat",
    "humidity": "humidity humid damp damper dampest moist moisture muggy steamy hygrometer rh dry "
    "drier driest",
    "carbon_dioxide": "co2 ppm stuffy stuffier stuffiest",
    "power": f"{_ENERGY} wattage draw drew drawn load demand consumption",
    "energy": f"{_ENERGY} consumption",
    "water": "water litres liters gallons taps",
    "gas": "gas",
    "battery": "battery charge",
    "illuminance": "illuminance brightness bright brighter brightest dark darker darkest lux",
}


THING_TERMS = frozenset(_SYNONYMS.values()).union(
    _COMPOUNDS.values(),
    APPLIANCES,
    *_STANDS_FOR.values(),
    *_GOES_WITH.values(),
    *map(terms_of, (*_KINDS.values(), *_MEASURES.values())),
)
"""All the terms above, each of which is particular to some things."""


def kind_terms(entity: Entity) -> frozenset[str]:
    """What an entity can be called for being of its kind."""
    kinds = [kind for kind in (entity.device_class, entity.domain) if kind]
    return terms_of(" ".join(_KINDS.get(kind, kind.replace("_", " ")) for kind in kinds))


def measure_terms(entity: Entity) -> frozenset[str]:
    """The words that ask for a sensor's reading: "warm" for a thermometer's."""
    kind = entity.device_class or ""
    return terms_of(_MEASURES.get(kind, kind.replace("_", " ")))


def stands_for(named: Iterable[str]) -> frozenset[str]:
    """The terms that can take the place of a name with these: "laundry" for a washer."""
    return frozenset().union(*(_STANDS_FOR.get(term, ()) for term in named))


def goes_with(named: Iterable[str]) -> frozenset[str]:
    """The terms that are understood beside such a name: "loads" beside a washer."""
    return frozenset().union(*(_GOES_WITH.get(term, ()) for term in named))
