"""What has been sent to whom.

It belongs to this installation, and must go on working while the engine's store is faulty or learns
anew. So it has a small file of its own, which holds ids and times, and no sentence.
"""

from dataclasses import asdict, dataclass, field

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store
from mashumaro.codecs import BasicDecoder

from ..const import DOMAIN, LOGGER
from ..engine.model.findings import Json


@dataclass(frozen=True, slots=True)
class Delivery:
    """The last that one target was sent about one alert."""

    at: float
    urgent: bool
    ended: bool = False


@dataclass(slots=True)
class Followed:
    """An alert that was news while somebody was chosen."""

    told: dict[str, Delivery] = field(default_factory=dict)
    """By the target's id."""
    cleared: bool = False
    unanswered_since: float | None = None
    """When it became urgent, or came back from a snooze. The escalation counts from here."""
    missing_since: float | None = None
    """Since when the engine has not listed it."""


@dataclass(slots=True)
class Recipient:
    """A target that is chosen."""

    chosen_at: float
    summary_at: float = 0.0
    """When it was last sent the weekly summary."""
    failing_since: float | None = None
    """Set by a send that fails, until one succeeds."""


@dataclass(slots=True)
class Deliveries:
    """All that is stored, by the ids of alerts and of targets."""

    alerts: dict[str, Followed] = field(default_factory=dict)
    recipients: dict[str, Recipient] = field(default_factory=dict)


_DECODER = BasicDecoder(Deliveries)


class DeliveriesFile:
    """Holds the deliveries in memory, and in Home Assistant's `.storage` folder."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.deliveries = Deliveries()
        self._store = Store[Json](hass, 1, f"{DOMAIN}.deliveries", private=True, atomic_writes=True)
        self._saved = asdict(self.deliveries)

    async def async_load(self) -> None:
        """Read the file. Without one that can be read, open alerts are sent again."""
        try:
            self.deliveries = _DECODER.decode(await self._store.async_load() or {})
        except (ValueError, LookupError) as error:
            LOGGER.error("The record of sent notifications cannot be read: %s", error)
        self._saved = asdict(self.deliveries)

    async def async_save(self) -> None:
        """Write the file, if anything has changed."""
        if (data := asdict(self.deliveries)) != self._saved:
            self._saved = data
            await self._store.async_save(data)

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._store.async_remove()
