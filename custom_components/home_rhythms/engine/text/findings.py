"""Puts a stored observation into words, as things stand when it is read.

Its message names an entry under `finding` in the catalogue. That is one sentence, or a table of
`present` and `past`, which may have the `seen` and `usual` of its evidence beside them. Since
these share the message's values, the evidence cannot disagree with the sentence.

Two values have a meaning here. With `since`, a moment, the entry is given `lasted`: the seconds
from then until now, or until the observation closed. With `over`, what it tells of has passed,
although the observation is still open.
"""

from ..model.findings import NOTE, Observation
from ..model.messages import Message
from .writer import Writer


def summary(text: Writer, observation: Observation, now: float) -> str:
    """The observation's sentence."""
    if observation.message is None:
        return observation.summary
    return sentence(text, observation, observation.message, now)


def sentence(text: Writer, observation: Observation, message: Message, now: float) -> str:
    """One of the observation's messages, in the tense that fits."""
    key = message.key
    if not text.has(key):
        is_past = observation.closed_at is not None or message.values.get("over")
        key += ".past" if is_past else ".present"
    return text.sentence(key, **_values(observation, message, now))


def evidence(text: Writer, observation: Observation, now: float) -> dict[str, str] | None:
    """What was `seen` and what is `usual`, for an observation that compares the two."""
    message = observation.message
    if message is None or not text.has(f"{message.key}.seen"):
        return None
    values = _values(observation, message, now)
    return {part: text.say(f"{message.key}.{part}", **values) for part in ("seen", "usual")}


def _values(observation: Observation, message: Message, now: float) -> dict[str, object]:
    values = {"note": NOTE, **message.values}
    if "since" in values:
        until = now if observation.closed_at is None else observation.closed_at
        values["lasted"] = max(until - values["since"], 0)
    return values
