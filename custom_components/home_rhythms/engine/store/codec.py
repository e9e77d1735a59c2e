"""Dataclasses to JSON and back, with mashumaro.

A field that a stored document lacks takes its default, so adding one needs no migration. A field
that is renamed must keep its stored name, as `field(metadata={"alias": "old_name"})`.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from mashumaro import pass_through
from mashumaro.codecs import BasicDecoder, BasicEncoder
from mashumaro.dialect import Dialect

from .damage import DECODING_ERRORS

T = TypeVar("T")


def encode(document: object) -> str:
    """A dataclass as JSON. numpy's own numbers become plain ones."""
    kind: type = type(document)
    return json.dumps(
        _encoder(kind).encode(document), default=np.generic.item, separators=(",", ":")
    )


def decode(kind: type[T], text: str) -> T:
    """The dataclass that `encode` was given."""
    document: T = _decoder(cast(type, kind)).decode(json.loads(text))
    return document


def decode_if_whole(kind: type[T], body: bytes) -> T | None:
    """As `decode`, or None if it is damaged. It takes bytes, since they may no longer be UTF-8."""
    try:
        return decode(kind, inflated(body.decode()))
    except DECODING_ERRORS:
        return None


def deflated(text: str) -> str:
    """A document's JSON compressed into a JSON string, so that what is stored is still JSON."""
    return f'"{base64.b64encode(zlib.compress(text.encode())).decode()}"'


def inflated(text: str) -> str:
    """A document's JSON, whether or not it was stored `deflated`."""
    if not text.startswith('"'):
        return text
    return zlib.decompress(base64.b64decode(json.loads(text))).decode()


def _packed(array: Any) -> Mapping[str, Any]:
    data = base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()
    return {"dtype": array.dtype.str, "shape": array.shape, "data": data}


def _unpacked(stored: Mapping[str, Any]) -> Any:
    data = zlib.decompress(base64.b64decode(stored["data"]))
    return np.frombuffer(data, stored["dtype"]).reshape(stored["shape"]).copy()


class _Stored(Dialect):
    serialize_by_alias = True
    serialization_strategy = {  # noqa: RUF012
        np.ndarray: {"serialize": _packed, "deserialize": _unpacked},
        # Ids are hashed from the text of numbers, so 5 must not come back as 5.0.
        float: pass_through,
    }


@cache
def _encoder(kind: type) -> BasicEncoder[Any]:
    return BasicEncoder(kind, default_dialect=_Stored)


@cache
def _decoder(kind: type) -> BasicDecoder[Any]:
    return BasicDecoder(kind, default_dialect=_Stored)
