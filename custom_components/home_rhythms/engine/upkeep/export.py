"""Writes the export: a ZIP file with the whole store, the settings, and tables for a spreadsheet.

It works from a copy that it makes on a connection of its own, so the store stays in use meanwhile.
"""

import io
import json
import os
import sqlite3
import zipfile
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from ..model.findings import Json
from ..report.days import list_days
from ..report.facts import get_facts
from ..report.observations import list_observations
from ..report.patterns import list_patterns
from ..report.rhythms import list_rhythms
from ..scene import Scene
from ..store import Store
from ..text import refusal
from .spreadsheet import event_rows, write_table
from .temporary import draft_beside, working_folder, writing_in

STORE_NAME = "home_rhythms.db"
SETTINGS_NAME = "settings.json"
# Files are packed and unpacked this much at a time, which takes some tens of milliseconds.
BLOCK_BYTES = 2**20


def write_export(
    source: Path, target: Path, temporary: Path, settings: Json, scene_of: Callable[[Store], Scene]
) -> None:
    """Export the store at `source`, whole or not at all, and never in place of another file.

    Raises OSError if the target or the `temporary` folder cannot be written.
    """
    # The draft is opened first, so that a target that cannot be written is refused at once.
    with working_folder(temporary) as folder, draft_beside(target, folder) as draft:
        with draft.open("wb") as file:
            with writing_in(temporary):
                copy = _copy_of(source, folder / STORE_NAME)
            with closing(copy):
                _pack(file, folder / STORE_NAME, scene_of(copy), settings)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            raise refusal("export_exists", path=target)
        draft.rename(target)


def _copy_of(source: Path, copy: Path) -> Store:
    with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as reader:
        reader.execute("VACUUM INTO ?", (str(copy),))
    return Store(copy)


def _pack(file: BinaryIO, copy: Path, scene: Scene, settings: Json) -> None:
    tables: dict[str, Iterable[Json]] = {
        "events": event_rows(scene),
        "observations": list_observations(scene, include_dismissed=True)["observations"],
        "patterns": list_patterns(scene, include_dismissed=True)["patterns"],
        "rhythms": list_rhythms(scene)["rhythms"],
        "days": list_days(scene)["days"],
        "facts": get_facts(scene, history=True)["facts"],
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with copy.open("rb") as store, archive.open(STORE_NAME, "w", force_zip64=True) as member:
            while block := store.read(BLOCK_BYTES):
                scene.allow_stop()
                member.write(block)
        archive.writestr(SETTINGS_NAME, json.dumps(settings, indent=2))
        for name, rows in tables.items():
            member = archive.open(f"{name}.csv", "w", force_zip64=True)
            with io.TextIOWrapper(member, "utf-8-sig", newline="") as table:
                write_table(table, rows)
