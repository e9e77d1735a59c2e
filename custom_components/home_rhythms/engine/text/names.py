"""An entity's name, fitted to the sentence around it."""

from collections.abc import Container

# The options by which an appliance's status says that it runs.
RUNNING = ("running", "run")
ROBOTS = ("vacuum", "lawn_mower")
_KINDS_OF_ROBOT = ("vacuum", "vac", "robot", "mower", "cleaner", "hoover", "mop")


def is_proper_name(domain: str, name: str) -> bool:
    """Whether it is a person's, or the pet name of a robot: "Robbie", and not "the Robbie"."""
    is_pet_name = name.isalpha() and not name.lower().endswith(_KINDS_OF_ROBOT)
    return domain == "person" or (domain in ROBOTS and is_pet_name)


def without_last_word(name: str, implied: Container[str]) -> str:
    """The name before an event's verb: "Washer" finishes, and not "Washer power"."""
    rest, _, last = name.rpartition(" ")
    return rest if rest and last.lower() in implied else name


def with_english_article(name: str) -> str:
    """A thing's name inside a sentence: "the front door", "the TV", "Ana's lamp"."""
    first = name.partition(" ")[0]
    if first.lower() == "the" or first.endswith(("'s", "\u2019s")):
        return name
    ordinary = name[1:] == name[1:].lower()
    return f"the {name[:1].lower()}{name[1:]}" if ordinary else f"the {name}"
