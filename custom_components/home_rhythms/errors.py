"""The errors that users see. Their messages are under `exceptions` in `strings.json`."""

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from .const import DOMAIN
from .engine.text import shortened, shortened_details


class RequestRefused(ServiceValidationError):
    """A request that cannot be carried out as it was made."""

    def __init__(self, key: str, /, **placeholders: object) -> None:
        placeholders = shortened_details(placeholders)
        super().__init__(
            translation_domain=DOMAIN,
            translation_key=key,
            translation_placeholders={name: str(value) for name, value in placeholders.items()},
        )


class StoreUnavailable(HomeAssistantError):
    """The store cannot be used now: it is faulty, closing or in a backup, or the clock is off."""

    def __init__(self, key: str) -> None:
        super().__init__(translation_domain=DOMAIN, translation_key=key)


class NotSent(HomeAssistantError):
    """A notification did not reach the targets with these names."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(
            translation_domain=DOMAIN,
            translation_key="not_sent",
            translation_placeholders={"targets": shortened(", ".join(names))},
        )
