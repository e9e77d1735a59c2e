"""However a file was saved, it reads as the clean one does."""

import codecs
import json

import pytest

from home_rhythms_engine.model.errors import RhythmsError
from tests.engine.readers.files import CLEAN, HEADER, LINES, content, moment, noted


def cells(change):
    return "".join(change(*row.split(",")) + "\n" for row in CLEAN.splitlines())


SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16 with no mark, big end first": CLEAN.encode("utf-16-be"),
    "mark before a quote": cells(lambda *row: '"{}",{},{}'.format(*row))
    .partition("\n")[2]
    .encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace("3.5", "3,5").replace("12.1", "12,1"),
    "comma in a column's name": CLEAN.replace(",", ";").replace("changed", "changed;a, b"),
    "quoted decimal commas": CLEAN.replace("-3.5", '"-3,5"').replace("12.125", '"12,125"'),
    "column order": cells(lambda entity, state, time: f"{time},{entity},{state}"),
    "further columns": cells(lambda entity, state, time: f"7,{entity},{state},{time},x,"),
    "letter case": CLEAN.upper(),
    "spelled header": "Entity ID,State,Last changed\n" + "".join(LINES),
    "padding": cells(lambda *row: " , ".join(row) + "\xa0"),
    "padded quotes": cells(lambda *row: ", ".join(f'"{cell}"' for cell in row)),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": 'History of "home", March\n\n' + CLEAN,
    "comment": CLEAN + "# the end\n",
    "no header": "".join(LINES),
    "newest first": HEADER + "".join(reversed(LINES)),
    "shuffled": HEADER + "".join(LINES[i] for i in (2, 7, 0, 5, 1, 6, 3, 4)),
    "each row twice": HEADER + "".join(line * 2 for line in LINES),
    "joined with itself": CLEAN.encode("utf-8-sig") * 2,
    "joined with other columns": CLEAN + cells(lambda *row: ",".join(reversed(row))),
}


def test_a_clean_file_gives_its_rows(read):
    assert content(read(CLEAN))["binary_sensor.front_door"] == [
        (1772409600, "off"),
        (1772522110, "on"),
        (1772522110, "off"),
        (1773510300, "unavailable"),
    ]


@pytest.mark.parametrize("how", SAVED)
def test_a_file_saved_another_way_gives_the_same_rows(read, how):
    assert content(read(SAVED[how])) == content(read(CLEAN))


@pytest.mark.parametrize("rows_before", [0, 5000])
@pytest.mark.parametrize(
    ("place", "encoding"),
    [
        *(
            (place, "utf-8")
            for place in ("é", "\u22123 °c", "кухня", "客厅", "🏠", "charset=latin1 é")
        ),
        *((place, "cp1252") for place in ("é", "küche", "ana\u2019s œuf €")),
        *(("客厅", encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_one_name_beyond_ascii_is_read_in_a_short_or_long_file(read, place, encoding, rows_before):
    text = HEADER + LINES[0] * rows_before + f"person.a,{place},2026-03-05T10:00Z\n"
    home = {"time_zone": "UTC", "entities": {"person.a": {"name": place}}}
    home_text = json.dumps(home, ensure_ascii=False)
    recording = read(text.encode(encoding), home=home_text.encode(encoding))
    assert recording.rows["person.a"].states == [place]
    assert recording.entities["person.a"].name == place


def test_a_file_in_another_code_page_still_gives_its_rows(read):
    rows = content(read(CLEAN.replace("café", "küche").encode("cp850")))
    assert rows["sensor.garden_temperature"] == content(read(CLEAN))["sensor.garden_temperature"]


@pytest.mark.parametrize(
    ("how", "note"),
    [
        ("title", "row 1: text above the header"),
        ("comment", "row 10: a comment"),
        ("no header", "no header"),
        ("Windows-1252", "Windows-1252"),
        ("each row twice", "Repeats were read once (8 rows)"),
    ],
)
def test_what_was_passed_over_or_assumed_is_said(read, how, note):
    assert noted(read(SAVED[how]), note)
    assert not noted(read(CLEAN), note)


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14T18:05:09Z",
        "2026-03-14 19:05:09+01:00",
        "2026-03-14 13:05:09 -0500",
        "2026-03-14 14:35:09 GMT-3:30",
        "2026-03-14 18:05:09 UTC",
        "2026-03-14 19:05:09 CET",
        "2026-03-14 19:05:09 +0100 CET",
        "2026-03-14 19:05:09",
        "2026-3-14 19:05:09",
        "2026/03/14 19:05:09",
        "20260314T180509Z",
        "20260314190509",
        "14.03.2026 19:05:09",
        "14/03/2026, 19:05:09",
        "14-03-26 19:05:09",
        "3/14/2026 7:05:09\u202fPM",
        "14-Mar-2026 19:05:09",
        "March 14th, 2026 at 7:05:09 p.m.",
        "Sat, 14 Mar 2026 18:05:09 GMT",
        "Sat Mar 14 2026 19:05:09 GMT+0100 (Central European Standard Time)",
        "Sat Mar 14 19:05:09 CET 2026",
        "1773511509",
        "1773511509000",
        "46095.795243056",
    ],
)
def test_an_unambiguous_time_is_read_however_it_is_spelled(read, text):
    assert read(f'{HEADER}light.a,on,"{text}"').last_row_at == moment("2026-03-14T18:05:09Z")


@pytest.mark.parametrize(("text", "hour"), [("12:30 AM", "00"), ("12:30 PM", "12")])
def test_twelve_o_clock_is_midnight_or_noon(read, text, hour):
    recording = read(f"{HEADER}light.a,on,2026-03-14 {text}")
    assert recording.last_row_at == moment(f"2026-03-14T{hour}:30+01:00")


def test_times_without_an_offset_are_the_homes_and_that_is_said(read):
    recording = read(f"{HEADER}light.a,on,2026-07-01 12:00", time_zone="America/Chicago")
    assert recording.last_row_at == moment("2026-07-01T17:00Z")
    assert noted(recording, "without an offset", "America/Chicago")


def test_the_hour_that_the_clocks_repeat_is_read_in_order(read):
    rows = "".join(f"sensor.a,1,2026-10-25 02:{minute}\n" for minute in (20, 50, 10, 55))
    recording = read(HEADER + rows)
    minutes = (recording.rows["sensor.a"].times - moment("2026-10-25T00:00Z")) / 60
    assert minutes.tolist() == [20, 50, 70, 115]
    assert noted(recording, "clocks repeat", "row 2")


def test_a_zones_name_tells_which_of_the_repeated_hours_is_meant(read):
    times = ("02:10 CEST", "02:20 CET", "02:30 CEST", "02:40 CET", "03:10 CET", "03:20 CET")
    recording = read(HEADER + "".join(f"sensor.a,1,2026-10-25 {time}\n" for time in times))
    minutes = (recording.rows["sensor.a"].times - moment("2026-10-25T00:00Z")) / 60
    assert minutes.tolist() == [10, 30, 80, 100, 130, 140]


def test_an_ambiguous_date_is_refused_with_its_row_and_the_flag(read):
    text = f"{HEADER}\nlight.a,on,03/04/2026 07:00\n"
    with pytest.raises(RhythmsError, match=r"row 3: '03/04/2026 07:00'.*--date-order"):
        read(text)
    assert read(text, date_order="dmy").last_row_at == moment("2026-04-03T05:00Z")
    assert read(text, date_order="mdy").last_row_at == moment("2026-03-04T06:00Z")


def test_a_later_date_settles_the_order_of_earlier_ones(read):
    recording = read(f"{HEADER}light.a,on,03/04/2026 07:00\nlight.a,off,03/25/2026 07:00")
    assert recording.rows["light.a"].times[0] == moment("2026-03-04T06:00Z")
    assert noted(recording, "month/day/year")


def test_dates_in_both_orders_are_refused(read):
    with pytest.raises(RhythmsError, match=r"row 3: .* day/month/year"):
        read(f"{HEADER}light.a,on,25/03/2026 07:00\nlight.a,off,03/26/2026 07:00")


def numbers(read, *states, **options):
    rows = "".join(f'sensor.a,"{s}",2026-03-14T10:0{i}Z\n' for i, s in enumerate(states))
    return [float(state) for state in read(HEADER + rows, **options).rows["sensor.a"].states]


@pytest.mark.parametrize(
    ("states", "values"),
    [
        (["1,234", "21,5"], [1.234, 21.5]),
        (["1,234", "21.5"], [1234, 21.5]),
        (["1.234", "21,5"], [1234, 21.5]),
        (["1.234"], [1.234]),
        (["0,125"], [0.125]),
        (["1.234,5", "1\u202f234,5"], [1234.5, 1234.5]),
        (["1,234.5", "1'234.5"], [1234.5, 1234.5]),
        (["\u22123.5 °C", "45%"], [-3.5, 45]),
    ],
)
def test_a_sensors_other_values_settle_its_numbers(read, states, values):
    assert numbers(read, *states) == values


def test_an_ambiguous_number_is_refused_with_its_row_and_the_flag(read):
    with pytest.raises(RhythmsError, match=r"row 3: '1,234' could be 1.234 or 1234.*--decimal"):
        numbers(read, "7", "1,234")
    assert numbers(read, "1,234", decimal="comma") == [1.234]
    assert numbers(read, "1,234", decimal="point") == [1234]
    assert numbers(read, "1.234", decimal="comma") == [1234]
