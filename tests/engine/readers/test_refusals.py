"""Bad files and the limits: one line, with the cause and the row."""

import gzip
import os

import pytest

from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.readers import limits, read_recording
from tests.engine.readers.files import CLEAN, HEADER, line

ROW = "light.a,on,2026-03-01T07:00:00Z\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "history.csv: the file is empty"),
        ("\ufeff \n,,\n", "history.csv: the file is empty"),
        (HEADER, "a header and no rows"),
        ("Dear diary\n", "row 1: expected the header entity_id,state,last_changed"),
        ("Title\nentity_id,state\n", "row 2: the header has no column last_changed"),
        (HEADER + ROW + "light.a,on", "row 3: the row ends before its last_changed"),
        (HEADER + ROW + "light.a,on,soon", "row 3: 'soon' is not a date with a time"),
        (HEADER + ROW + "light.a,on,2026-03-02", "row 3: '2026-03-02' is not a date with a time"),
        (HEADER + ROW + "light.a,on,2026-02-30T07:00Z", "row 3: '2026-02-30T07:00Z' is not a date"),
        (HEADER + "light.a,on,2026-03-01 07:00 PST", "row 2: '2026-03-01 07:00 PST' is not a date"),
        (HEADER + "light.a,on,March 2026 07:00", "'March 2026 07:00' is not a date"),
        (HEADER + "light.a,on,14 March 07:00", "'14 March 07:00' is not a date"),
        (HEADER + "light.a,on,14 March 07:00 7", "'14 March 07:00 7' is not a date"),
        (HEADER + "light.a,on,Monday 07:00", "'Monday 07:00' is not a date"),
        (HEADER + "light.a,on,14 March 2026", "'14 March 2026' is not a date"),
        (HEADER + "light.a,on,140326 07:00", "'140326 07:00' is not a date"),
        (HEADER + "light.a,on,2026/14/03 07:00", "'2026/14/03 07:00' is not a date"),
        (HEADER + "light.a,on,2026/03/14 07:00 08:00", "07:00 08:00' is not a date"),
        (HEADER + "light.a,on,2026/03/14 07:00 CEST", "07:00 CEST' is not a date"),
        (HEADER + ROW + "light.a,on,0001-01-01T00:00Z", "row 3: .* outside the years"),
        (HEADER + ROW + ROW.replace("2026", "2062"), "row 3: .* limit of 20 years"),
        (HEADER + ROW + "Total,2,", "row 3: 'total' is not an entity id"),
        (HEADER + ROW + ",on,2026-03-01T07:00Z", "row 3: the row has no entity_id"),
        (HEADER + "sensor.a,21,5,2026-03-01T07:00Z", "row 2: a comma splits the state"),
        ("entity_id,last_changed,state\nsensor.a,2026-03-01T07:00Z,21,5", "a comma splits"),
        (HEADER + 'light.a,"on\n' + ROW + ROW.replace("on", 'on"'), "row 2: a quotation mark"),
        (HEADER + 'light.a,"on\n' + ROW * 5000, "a quotation mark above is never closed"),
        (HEADER + 'sensor.a,"two\nlines",2026-03-01T07:00Z\nx', "row 4: 'x' is not an entity id"),
        (HEADER + ROW + "\0" * 9, "row 3: there are zero bytes"),
        (HEADER + ROW + "x" * 70_000, "row 3: the line is over the limit of 65,536"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        (gzip.compress(CLEAN.encode()), "compressed"),
        (b"PK\x03\x04", "save it as CSV"),
        (HEADER + ROW.replace("light", "zone"), "no entity can be used.* zone.a"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_bad_history_is_refused_with_its_cause(read, text, message):
    with pytest.raises(RhythmsError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("home", "message"),
    [
        ("", "home.json: the file is empty"),
        ('{\n"time_zone": }', "home.json, row 2: this is not JSON"),
        ("[" * 500_000, "home.json"),
        ("[]", "the file must be an object"),
        ({"time_zone": "../Mars"}, "'../Mars' is not a time zone"),
        ({"time_zone": "Europe"}, "'Europe' is not a time zone"),
        ({"entities": {"light.a": {"area": []}}}, "'light.a': area must be text"),
        ({"entities": {"light.a": {"aliases": "lamp"}}}, "'light.a': aliases must be a list"),
        ({"entities": {"light.a": {"members": [True]}}}, "members must be text, not 'true'"),
        ({"entities": {"light.a": "lamp"}}, "'light.a' must be an object"),
        ({"entities": [["light.a", {}]]}, "home.json: entities must be an object"),
        ({"gaps": {}}, "home.json: gaps must be a list"),
        ({"gaps": [{"start": 1.5}]}, "gap 1: start must be text"),
        ({"gaps": [{"start": "03/04/2026 07:00", "end": "x"}]}, "gap 1: write the year first"),
        ({"gaps": [{"start": "2026-03-01"}]}, "gap 1 needs a start and an end"),
        ({"gaps": [{"start": "2026-03-02", "end": "2026-03-01"}]}, "gap 1 ends before it starts"),
        ({"gaps": [{"start": "then", "end": "now"}]}, "gap 1: 'then' is not a date"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_home_file_is_refused_with_its_cause(read, home, message):
    with pytest.raises(RhythmsError, match=message):
        read(CLEAN, home=home)


def test_what_is_not_a_file_is_refused_without_being_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in (("pipe", "a pipe"), (".", "a folder"), ("none", "no such file")):
        with pytest.raises(RhythmsError, match=cause):
            read_recording([tmp_path / name], time_zone="UTC")


def test_files_past_the_size_limit_are_refused_unread(tmp_path):
    path = tmp_path / "history.csv"
    with path.open("wb") as file:
        file.truncate(limits.MAX_HISTORY_MEGABYTES * 600_000)
    with pytest.raises(RhythmsError, match="together are larger than the limit of 500 MB"):
        read_recording([path, path], time_zone="UTC")


def test_one_entity_too_many_is_refused(read):
    rows = "".join(line(f"light.l{n}", "on", 1.8e9) for n in range(limits.MAX_ENTITIES + 1))
    with pytest.raises(RhythmsError, match="row 20002: the limit is 20,000 entities"):
        read(HEADER + rows)


def test_files_that_are_decades_apart_are_refused(read):
    with pytest.raises(RhythmsError, match=r"history1.csv: .* 20 years"):
        read(HEADER + ROW, HEADER + ROW.replace("2026", "1999"))
