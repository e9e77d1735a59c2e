"""What is to be said, before it is put into any language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True, slots=True)
class Message:
    """The key of a catalogue entry, and the values for its placeholders.

    An entity is given by its key and an area by its id, so that a message that was stored is
    said with the names that they have when it is read.
    """

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, key: str, /, **values: object) -> "Message":
        """A message whose values are plain JSON, and so the same after being stored."""
        return cls(key, {name: _as_json(value) for name, value in values.items()})

    def with_values(self, **values: object) -> "Message":
        """The same message, with these values added or replaced."""
        return Message.of(self.key, **{**self.values, **values})


def _as_json(value: object) -> Any:
    if isinstance(value, Message):
        return {"key": value.key, "values": dict(value.values)}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value
