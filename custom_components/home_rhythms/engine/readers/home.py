"""Reads `home.json`, which supplies what a history file lacks."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from ..model.errors import RhythmsError
from ..model.spans import Spans
from .limits import MAX_HOME_MEGABYTES
from .messages import quoted, refusal
from .text import check_size, encoding_of, explaining_os_errors, trimmed
from .times import AmbiguousDate, read_moment

T = TypeVar("T")

_TEXTS = ("name", "device_class", "unit", "area", "device")
_LISTS = ("aliases", "members")
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


@dataclass(frozen=True, slots=True)
class HomeFile:
    path: Path = Path()
    time_zone: str | None = None
    entities: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By entity id, those fields of an `Entity` that the file gives."""
    written_gaps: list[tuple[str, str]] = field(default_factory=list)

    def gaps(self, zone: ZoneInfo, date_order: str | None) -> Spans:
        gaps = []
        for number, texts in enumerate(self.written_gaps, 1):
            try:
                start, end = (read_moment(text, zone, date_order) for text in texts)
            except AmbiguousDate:
                cause = f"gap {number}: write the year first, or give the date order (--date-order)"
                raise refusal(self.path, None, cause) from None
            except ValueError as error:
                raise refusal(self.path, None, f"gap {number}: {error}") from None
            if end < start:
                raise refusal(self.path, None, f"gap {number} ends before it starts")
            gaps.append((start, end))
        return Spans.of(gaps)


def read_home(path: Path) -> HomeFile:
    check_size(path, MAX_HOME_MEGABYTES)
    with explaining_os_errors(path):
        text = trimmed(path.read_text(encoding_of(path, MAX_HOME_MEGABYTES * 1_000_000)))
    if not text:
        raise refusal(path, None, "the file is empty")
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.lower()}, column {error.colno}"
        raise refusal(path, error.lineno, cause) from None
    except (RecursionError, ValueError):
        raise refusal(path, None, "a value is too long or too deeply nested") from None
    try:
        return _home(path, _fields(content, "the file"))
    except ValueError as error:
        raise refusal(path, None, str(error)) from None


def find_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        if known := _zones().get(name.strip().lower().replace(" ", "_")):
            return ZoneInfo(known)
    message = f"{quoted(name)} is not a time zone, such as Europe/Berlin"
    raise RhythmsError("unknown_time_zone", message, value=quoted(name))


def machine_zone() -> str:
    # Home Assistant always names its zone, and so need not have this library.
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):
        message = "this machine's time zone has no name; use --time-zone"
        raise RhythmsError("unknown_time_zone", message, value="") from None


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _home(path: Path, fields: dict[str, Any]) -> HomeFile:
    entities = {
        trimmed(entity_id).lower(): _entity(quoted(entity_id), about)
        for entity_id, about in _expect(fields.get("entities"), dict, "entities").items()
    }
    gaps = []
    for number, gap in enumerate(_expect(fields.get("gaps"), list, "gaps"), 1):
        edges = _fields(gap, f"gap {number}")
        start, end = (_text(edges.get(key), f"gap {number}: {key}") for key in ("start", "end"))
        if not (start and end):
            raise ValueError(f"gap {number} needs a start and an end")
        gaps.append((start, end))
    return HomeFile(path, _text(fields.get("timezone"), "time_zone"), entities, gaps)


def _entity(entity_id: str, about: object) -> dict[str, Any]:
    fields = _fields(about, entity_id)
    described: dict[str, Any] = {
        key: _text(fields[_plain(key)], f"{entity_id}: {key}")
        for key in _TEXTS
        if _plain(key) in fields
    }
    if described.get("device_class"):
        described["device_class"] = re.sub(r"[ -]", "_", described["device_class"].lower())
    if "area" in described:
        described["area_name"] = described["area"]
    for key in fields.keys() & _LISTS:
        what = f"{entity_id}: {key}"
        texts = (_text(item, what) for item in _expect(fields.get(key), list, what))
        described[key] = tuple(filter(None, texts))
    return described


def _fields(value: object, what: str) -> dict[str, Any]:
    return {_plain(key): item for key, item in _expect(value, dict, what).items()}


def _plain(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())


def _text(value: object, what: str) -> str | None:
    text = str(value) if type(value) is int else _expect(value, str, what)
    # JSON can spell half of a surrogate pair, which nothing can store or print.
    return " ".join(trimmed(text).split()).encode(errors="replace").decode() or None


def _expect(value: object, kind: type[T], what: str) -> T:
    """The value, or for null an empty one."""
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise ValueError(f"{what} must be {_KINDS[kind]}, not {quoted(json.dumps(value))}")
    return value
