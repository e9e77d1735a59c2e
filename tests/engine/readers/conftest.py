import json

import pytest

from home_rhythms_engine.readers import read_recording


@pytest.fixture
def read(tmp_path):
    """Read texts or bytes as history files, in Berlin unless told otherwise."""

    def read(*contents, home=None, **options):
        paths = [tmp_path / f"history{number or ''}.csv" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if home is None:
            return read_recording(paths, **{"time_zone": "Europe/Berlin", **options})
        content = json.dumps(home) if isinstance(home, dict) else home
        (tmp_path / "home.json").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_recording(paths, tmp_path / "home.json", **options)

    return read
