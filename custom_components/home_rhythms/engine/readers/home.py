"""Reads `home.json`, which supplies what a history file lacks."""

import json
import re
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self, TypeVar
from zoneinfo import ZoneInfo

from mashumaro import DataClassDictMixin
from mashumaro.config import BaseConfig
from mashumaro.exceptions import InvalidFieldValue

from ..model.entities import Site, SiteReason, Siting
from ..model.messages import Message
from ..model.spans import Spans
from .files import check_file, explaining_os_errors
from .limits import MAX_HOME_MEGABYTES
from .refusals import BadValue, quoted, unreadable
from .text import encoding_of, trimmed
from .times import AmbiguousDate, read_moment

T = TypeVar("T")

# The default of a key that is left out, where null says that the entity has no such thing.
_NOT_GIVEN: Any = ...


def _expect(value: object, kind: type[T]) -> T:
    """The value, or for null an empty one. Mashumaro alone would take "ab" for a list."""
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise BadValue(f"home_file.expected.{kind.__name__}", value=quoted(json.dumps(value)))
    return value


def _text(value: object) -> str | None:
    text = str(value) if type(value) is int else _expect(value, str)
    # JSON can spell half of a surrogate pair, which nothing can store or print.
    return " ".join(trimmed(text).split()).encode(errors="replace").decode() or None


def _texts(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_text, _expect(value, list))))


def _count(value: object) -> int:
    if value is not None and (type(value) is not int or value < 0):
        raise BadValue("day.not_a_count", value=quoted(json.dumps(value)))
    return value or 0


def _site(value: object) -> Site | None:
    if (text := _text(value)) is None:
        return None
    if (site := {_bare(site): site for site in Site}.get(_bare(text))) is None:
        raise BadValue("site.unknown", sites=[site.value for site in Site], value=quoted(text))
    return site


def _bare(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())


@dataclass(frozen=True)
class _JsonObject(DataClassDictMixin):
    """An object that a person typed: "Device class" is as good a key as `device_class`."""

    class Config(BaseConfig):
        serialization_strategy = {  # noqa: RUF012
            str: {"deserialize": _text},
            bool: {"deserialize": lambda value: _expect(value, bool)},
            int: {"deserialize": _count},
            Site: {"deserialize": _site},
            tuple[str, ...]: {"deserialize": _texts},
            dict[str, Any]: {"deserialize": lambda value: _expect(value, dict)},
            list[Any]: {"deserialize": lambda value: _expect(value, list)},
        }

    @classmethod
    def read(cls, value: object, owner: Message | str | None = None) -> Self:
        """Raises BadValue, naming the `owner` of the object and the key that is wrong."""
        names = {_bare(own.name): own.name for own in fields(cls)}
        try:
            given = _expect(value, dict).items()
            return cls.from_dict({names.get(_bare(key), key): item for key, item in given})
        except BadValue as error:
            what, cause = owner or Message.of("home_file.itself"), error.cause
        except InvalidFieldValue as error:
            assert isinstance(error.__context__, BadValue)
            key, cause = error.field_name, error.__context__.cause
            what = Message.of("home_file.key", owner=owner, key=key) if owner else key
        raise BadValue(cause.key, what=what, **cause.values)


@dataclass(frozen=True)
class _Description(_JsonObject):
    name: str | None = _NOT_GIVEN
    device_class: str | None = _NOT_GIVEN
    unit: str | None = _NOT_GIVEN
    area: str | None = _NOT_GIVEN
    device: str | None = _NOT_GIVEN
    aliases: tuple[str, ...] = _NOT_GIVEN
    members: tuple[str, ...] = _NOT_GIVEN
    options: tuple[str, ...] = _NOT_GIVEN
    is_appliance: bool | None = _NOT_GIVEN
    site: Site | None = None

    def entity_fields(self) -> dict[str, Any]:
        given = asdict(self) | {"area_name": self.area}
        del given["site"]
        if self.site:
            given["siting"] = Siting(self.site, SiteReason.CHOSEN)
        if isinstance(self.device_class, str):
            given["device_class"] = re.sub(r"[ -]", "_", self.device_class.lower())
        return {name: value for name, value in given.items() if value is not _NOT_GIVEN}


@dataclass(frozen=True)
class _Gap(_JsonObject):
    start: str | None = None
    end: str | None = None


@dataclass(frozen=True)
class _Content(_JsonObject):
    """Entities and gaps are read one by one, so that a refusal can say which is wrong."""

    time_zone: str | None = None
    entities: dict[str, Any] = field(default_factory=dict)
    gaps: list[Any] = field(default_factory=list)
    bedrooms: tuple[str, ...] = ()
    bathrooms: tuple[str, ...] = ()
    bed_sensors: tuple[str, ...] = ()
    residents: int = 0

    def settings(self) -> dict[str, Any]:
        beds = tuple(entity_id.lower() for entity_id in self.bed_sensors)
        given = {name: getattr(self, name) for name in ("bedrooms", "bathrooms", "residents")}
        return {name: value for name, value in (given | {"bed_sensors": beds}).items() if value}


@dataclass(frozen=True, slots=True)
class HomeFile:
    """What a `home.json` says. The default is that of a home without one."""

    path: Path = Path()
    time_zone: str | None = None
    entities: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By entity id, those fields of an `Entity` that the file gives."""
    written_gaps: dict[int, _Gap] = field(default_factory=dict)
    """By their number in the file, from 1."""
    settings: dict[str, Any] = field(default_factory=dict)
    """Those fields of `Settings` that the file gives."""

    def gaps(self, zone: ZoneInfo, date_order: str | None) -> Spans:
        """The time in which nothing was observed. Times without an offset are in `zone`."""
        spans = []
        for number, gap in self.written_gaps.items():
            if not (gap.start and gap.end):
                raise self._refusal("home_file.gap.incomplete", number=number)
            try:
                start, end = (read_moment(text, zone, date_order) for text in (gap.start, gap.end))
            except AmbiguousDate:
                raise self._refusal("home_file.gap.ambiguous", number=number) from None
            except BadValue as error:
                raise self._refusal("home_file.gap.bad", number=number, cause=error.cause) from None
            if end < start:
                raise self._refusal("home_file.gap.backwards", number=number)
            spans.append((start, end))
        return Spans.of(spans)

    def _refusal(self, key: str, **values: object) -> Exception:
        return unreadable(self.path, None, Message.of(key, **values))


def read_home(path: Path) -> HomeFile:
    """Read the file, ignoring keys that mean nothing here."""
    try:
        content = _Content.read(_load_json(path))
        entities = {
            trimmed(entity_id).lower(): _Description.read(about, quoted(entity_id)).entity_fields()
            for entity_id, about in content.entities.items()
        }
        gaps = {
            number: _Gap.read(gap, Message.of("home_file.gap.name", number=number))
            for number, gap in enumerate(content.gaps, 1)
        }
    except BadValue as error:
        raise unreadable(path, None, error.cause) from None
    return HomeFile(path, content.time_zone, entities, gaps, content.settings())


def _load_json(path: Path) -> object:
    check_file(path, MAX_HOME_MEGABYTES)
    with explaining_os_errors(path):
        text = trimmed(path.read_text(encoding_of(path)))
    if not text:
        raise BadValue("file.empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = Message.of("home_file.not_json", cause=error.msg.lower(), column=error.colno)
        raise unreadable(path, error.lineno, cause) from None
    except (RecursionError, ValueError):
        raise BadValue("home_file.too_deep") from None
