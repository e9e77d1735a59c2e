"""What has been released: sample stores, and lists of public names.

With RECORD_PROMISES=1, the tests add what is new. They never remove or replace anything.
"""

import os
from pathlib import Path

FOLDER = Path(__file__).parent
RECORDING = bool(os.environ.get("RECORD_PROMISES"))


def assert_names_kept(list_name, offered):
    path = FOLDER / f"{list_name}.txt"
    released, offered = set(path.read_text().splitlines() if path.exists() else ()), set(offered)
    assert released - offered == set(), "These were released, and are gone"
    if RECORDING:
        path.write_text("".join(f"{name}\n" for name in sorted(offered)))
    else:
        assert offered - released == set(), "These are new: record them with RECORD_PROMISES=1"


def field_paths(prefix, value):
    """Every field of a JSON value, such as `list_patterns.patterns.windows.start`."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield f"{prefix}.{name}"
            yield from field_paths(f"{prefix}.{name}", item)
    elif isinstance(value, list):
        for item in value:
            yield from field_paths(prefix, item)
