"""The export: a ZIP file with the whole store, the settings, and tables for a spreadsheet."""

import io
import json
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Container
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..model.errors import RhythmsError
from ..model.findings import Json
from ..model.messages import Message
from ..report.facts import get_facts
from ..report.observations import list_observations
from ..report.patterns import list_patterns
from ..report.rhythms import list_rhythms
from ..scene import Scene
from ..store import Store
from ..text import refusal
from .imports import Imported, reaches_further_back
from .merge import merge_store
from .spreadsheet import event_rows, write_table

STORE_NAME = "home_rhythms.db"
SETTINGS_NAME = "settings.json"
# Ten times what a very large home stores.
MAX_STORE_BYTES = 4 * 2**30
# Far more than any settings take. Both limits keep a small ZIP file from unpacking without end.
MAX_SETTINGS_BYTES = 2**22


def export_archive(scene: Scene, path: Path, settings: Json) -> None:
    """Write the export to `path`, whole or not at all."""
    tables = {
        "events": event_rows(scene),
        "observations": list_observations(scene, include_dismissed=True)["observations"],
        "patterns": list_patterns(scene, include_dismissed=True)["patterns"],
        "rhythms": list_rhythms(scene)["rhythms"],
        "facts": get_facts(scene, history=True)["facts"],
    }
    with TemporaryDirectory(dir=path.parent) as folder:
        copy, draft = Path(folder, STORE_NAME), Path(folder, "export.zip")
        scene.history.store.connection.execute("VACUUM INTO ?", (str(copy),))
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, STORE_NAME)
            archive.writestr(SETTINGS_NAME, json.dumps(settings, indent=2))
            for name, rows in tables.items():
                member = archive.open(f"{name}.csv", "w", force_zip64=True)
                with io.TextIOWrapper(member, "utf-8-sig", newline="") as file:
                    write_table(file, rows)
        draft.replace(path)


def is_archive(path: Path) -> bool:
    """Whether a file is named like an export."""
    return path.suffix.lower() == ".zip"


def import_archive(scene: Scene, path: Path, registry_ids: Container[str]) -> tuple[Imported, Json]:
    """Join an export with the store, and return the settings that it holds.

    What was learned is taken from whichever of the two has the longer past. An entity whose
    registry id is not among this installation's is known by its entity id from then on.
    """
    store = scene.history.store
    with TemporaryDirectory(dir=store.path.parent if store.path else None) as folder:
        copy = Path(folder, STORE_NAME)
        settings = _unpack(path, copy)
        with closing(_open(path, copy)) as exported:
            for entity in list(exported.entities.values()):
                if entity.followed and (entity.registry_id or "") not in registry_ids:
                    exported.entities.put(replace(entity, registry_id=None))
            extent = exported.timeline.extent()
            if extent is None or not reaches_further_back(store, extent[0]):
                with store.transaction():
                    return Imported(merge_store(exported, store, scene.allow_stop)), settings
            before = store.timeline.event_count()
            with exported.transaction():
                merge_store(store, exported, scene.allow_stop)
            exported.connection.backup(store.connection)
            store.reload()
            return Imported(store.timeline.event_count() - before, restored=True), settings


def _unpack(path: Path, copy: Path) -> Json:
    try:
        with zipfile.ZipFile(path) as archive:
            for name, most in ((STORE_NAME, MAX_STORE_BYTES), (SETTINGS_NAME, MAX_SETTINGS_BYTES)):
                if archive.getinfo(name).file_size > most:
                    raise _not_an_export(path, Message.of("export.too_large", name=name, most=most))
            with archive.open(STORE_NAME) as packed, copy.open("wb") as file:
                shutil.copyfileobj(packed, file)
            settings = json.loads(archive.read(SETTINGS_NAME))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError) as error:
        raise _not_an_export(path, str(error).strip('"')) from error
    if not isinstance(settings, dict):
        raise _not_an_export(path, Message.of("export.not_an_object", name=SETTINGS_NAME))
    return settings


def _open(path: Path, copy: Path) -> Store:
    """Open the exported store. Damage is refused as a bad export, not as a fault of our store."""
    try:
        with closing(sqlite3.connect(copy)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise _not_an_export(path, Message.of("export.damaged"))
        return Store(copy)
    except sqlite3.DatabaseError as error:
        raise _not_an_export(path, str(error)) from error


def _not_an_export(path: Path, cause: Message | str) -> RhythmsError:
    return refusal("not_an_export", file=path.name, cause=cause)
