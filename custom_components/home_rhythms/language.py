"""The language in which to write: a request's own, or else the installation's."""

from homeassistant.core import HomeAssistant

from .const import ATTR_HOUR12, ATTR_LANGUAGE
from .engine.model.findings import Json
from .engine.text import LANGUAGES, Style, Writer, catalogue, language_for


def load_catalogues() -> None:
    """Read every language's files, so that none is first read on the event loop."""
    for language in LANGUAGES:
        catalogue(language)


def home_language(hass: HomeAssistant) -> str:
    """Return the language for all that no one reader has asked for."""
    return language_for(hass.config.language)


def home_text(hass: HomeAssistant) -> Writer:
    """Return the writer for that, of what names no stored entity."""
    return Writer(Style(home_language(hass)))


def take_style(hass: HomeAssistant, request: Json) -> Style:
    """Take the language and the clock out of a request's fields."""
    language = request.pop(ATTR_LANGUAGE, None) or hass.config.language
    return Style(language_for(language), request.pop(ATTR_HOUR12, False))
