"""Puts a stored observation into words, as things stand when it is read.

Its message names an entry under `finding` in the catalogue. That is one sentence, or a table of
`present` and `past`, which may have the `seen` and `usual` of its evidence beside them. Since
these share the message's values, the evidence cannot disagree with the sentence. The table may
also have a `title`, for an alert.

Three values have a meaning here. With `since`, a moment, the entry is given `lasted`: the seconds
from then until now, or until the observation closed. With `over`, what it tells of has passed,
although the observation is still open. An `example` is another finding's message, which is said
in the same tense and gives the evidence.
"""

from ..model.findings import Observation
from ..model.messages import Message
from .writer import Writer


def summary(text: Writer, observation: Observation, now: float) -> str:
    """The observation's sentence."""
    if observation.message is None:
        return observation.summary
    return sentence(text, observation.message, now, observation.closed_at)


def sentence(text: Writer, message: Message, now: float, closed_at: float | None) -> str:
    """One of an observation's messages, in the tense that fits."""
    key, values = message.key, _values(message, now, closed_at)
    is_past = closed_at is not None or bool(values.get("over"))
    if example := _example(message):
        values["example"] = sentence(text, example.with_values(over=is_past), now, closed_at)
    if not text.has(key):
        key += ".past" if is_past else ".present"
    return text.sentence(key, **values)


def evidence(text: Writer, observation: Observation, now: float) -> dict[str, str] | None:
    """What was `seen` and what is `usual`, for an observation that compares the two."""
    message = observation.message and (_example(observation.message) or observation.message)
    if message is None or not text.has(f"{message.key}.seen"):
        return None
    values = _values(message, now, observation.closed_at)
    return {part: text.say(f"{message.key}.{part}", **values) for part in ("seen", "usual")}


def title(text: Writer, observation: Observation) -> str | None:
    """A few words that name the thing and its trouble, for an observation that has them."""
    message = observation.message
    if message is None or not text.has(key := f"{message.key}.title"):
        return None
    return text.sentence(key, **message.values)


def _example(message: Message) -> Message | None:
    return Message(**message.values["example"]) if "example" in message.values else None


def _values(message: Message, now: float, closed_at: float | None) -> dict[str, object]:
    values = {"note": Message("note"), **message.values}
    if "since" in values:
        values["lasted"] = max((now if closed_at is None else closed_at) - values["since"], 0)
    return values
