"""An entity's name, fitted to the sentence around it."""

from collections.abc import Container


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
