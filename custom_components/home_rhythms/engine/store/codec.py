"""Dataclasses to JSON and back, guided by their annotations.

A field that a stored document lacks takes its default, so adding one needs no migration.
"""

import base64
import dataclasses
import json
import zlib
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")
_Decoder = Callable[[Any], Any]


def encode(document: object) -> str:
    return json.dumps(document, default=_plain, separators=(",", ":"))


def decode(kind: type[T], text: str) -> T:
    hint: Any = kind
    document: T = _decoder(hint)(json.loads(text))
    return document


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, np.ndarray):
        data = base64.b64encode(zlib.compress(value.tobytes(), 1)).decode()
        return {"dtype": value.dtype.str, "shape": value.shape, "data": data}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, frozenset):
        return sorted(value)
    raise TypeError(f"cannot store a {type(value).__name__}")


def _array(stored: Mapping[str, Any]) -> Any:
    data = zlib.decompress(base64.b64decode(stored["data"]))
    return np.frombuffer(data, stored["dtype"]).reshape(stored["shape"]).copy()


@cache
def _decoder(hint: Any) -> _Decoder:
    origin, arguments = get_origin(hint) or hint, get_args(hint)
    origin = get_origin(getattr(origin, "__value__", None)) or origin  # A `type` alias.
    if origin in (Union, UnionType):
        kinds = [kind for kind in arguments if kind is not NoneType]
        present = _decoder(kinds[0] if len(kinds) == 1 else Any)
        return lambda value: None if value is None else present(value)
    if origin is np.ndarray:
        return _array
    if origin is tuple and arguments[-1] is not Ellipsis:
        parts = [_decoder(kind) for kind in arguments]
        return lambda value: tuple(part(item) for part, item in zip(parts, value, strict=True))
    if origin in (tuple, list, frozenset):
        item = _decoder(arguments[0])
        return lambda value: origin(map(item, value))
    if origin in (dict, Mapping):
        key, item = (int if arguments[0] is int else _decoder(arguments[0])), _decoder(arguments[1])
        return lambda value: {key(k): item(v) for k, v in value.items()}
    if isinstance(origin, type) and issubclass(origin, Enum):
        return origin
    if isinstance(origin, type) and (dataclasses.is_dataclass(origin) or issubclass(origin, tuple)):
        return _record_decoder(origin)
    return lambda value: value


def _record_decoder(kind: Any) -> _Decoder:
    """For a dataclass, which is stored as an object, or a named tuple, stored as a list."""
    fields = {name: _decoder(hint) for name, hint in get_type_hints(kind).items()}

    def record(value: Any) -> Any:
        items = value.items() if isinstance(value, dict) else zip(fields, value, strict=False)
        return kind(**{name: fields[name](item) for name, item in items if name in fields})

    return record
