"""Model-written questions about `household`, each under the typed query that it means.

A file has groups of `said`, one question on each line, with the fields of the action `query`.
A group without a query must be declined.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TRAINING = Path(__file__).with_name("training")
FRESH = Path(__file__).with_name("fresh")


@dataclass(frozen=True, slots=True)
class Written:
    """One question, and the fields of its query."""

    text: str
    fields: dict[str, Any] | None


def written(path: Path) -> Iterator[Written]:
    """The questions in a file, or in all those of a folder."""
    for file in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
        for group in tomllib.loads(file.read_text(encoding="utf-8"))["questions"]:
            for line in group["said"].strip().splitlines():
                yield Written(line, group.get("query"))
