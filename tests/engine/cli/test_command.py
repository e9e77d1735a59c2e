"""The command, as a person and a script use it."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from demo.files import write_files
from home_rhythms_engine.cli import main
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.text import Style, Writer
from tests.engine.homes import Home

COMMAND = [sys.executable, "-m", "home_rhythms_engine.cli"]
HOSTILE = "Piano \x1b[2J\x9b\u202elid [/b] [red]:smile:"
CURSOR_UP, ERASE_LINE = b"\x1b[1A", b"\x1b[2K"
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A lamp that follows a door for four weeks, and a piano that is given up after two."""
    home, random = Home(28), Random(1)
    doors = [home.at(day, random.uniform(7, 22)) for day in range(28) for _ in range(4)]
    home.pulses("binary_sensor.front_door", doors, "door", area="Hall")
    home.pulses("light.hall", [at + random.uniform(4, 9) for at in doors], seconds=200)
    lessons = [home.at(day, random.gauss(19, 0.1)) for day in range(15)]
    home.pulses("binary_sensor.piano", lessons, "opening", name=HOSTILE)
    folder = tmp_path_factory.mktemp("home")
    write_files(home.recording(), folder)
    return [str(folder / "history.csv"), "--home", str(folder / "home.json")]


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        try:
            assert main([str(argument) for argument in arguments]) == status
        except SystemExit as error:
            assert error.code == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return json.loads(out) if "--json" in arguments and not status else out or err

    return run


def test_summary_writes_a_page_or_gives_json(run, files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    summary = run("summary", *files, "--json", "--start", "2026-01-19", "--end", "2026-01-25")
    assert summary["summary"]["earlier"]["start"] == "2026-01-12"
    assert list(tmp_path.iterdir()) == []
    assert "Wrote summary.html" in run("summary", *files)
    page = (tmp_path / "summary.html").read_text(encoding="utf-8")
    assert "not a medical device" in page
    assert "binary_sensor.front_door" not in page


def test_summary_refuses_bad_periods(run, files):
    assert "is not a date" in run("summary", *files, "--json", "--end", "May", status=2)
    assert "is over" in run("summary", *files, "--json", "--start", "2030-01-01", status=1)


def test_replay_gives_patterns_rhythms_and_observations_as_json(run, files):
    report = run("replay", *files, "--json")
    best = report["patterns"][0]
    assert (best["event_a"], best["event_b"]) == (
        "binary_sensor.front_door:opened",
        "light.hall:on",
    )
    assert (best["status"], best["note"]) == ("confirmed", NOTE)
    assert "binary_sensor.piano:opened" in [r["event"] for r in report["rhythms"] if r["dormant"]]
    assert {"pattern_confirmed", "dormant"} <= {row["kind"] for row in report["observations"]}
    assert (report["time_zone"], report["notes"], report["cycles"]) == ("Europe/Berlin", [], 28)


def test_replay_prints_tables_with_the_note_and_no_control_character(run, files):
    text = run("replay", *files)
    assert "binary_sensor.front_door:opened -> light.hall:on" in text
    assert NOTE in text
    assert "piano:opened (dormant)" in text
    assert "piano:closed" not in text
    assert "Piano \\x1b[2J" in text
    assert text.replace("\n", "").isprintable()


def test_a_name_is_not_read_as_markup(run, files):
    assert "lid [/b] [red]:smile:" in run("replay", *files)


def test_a_pipe_gets_one_line_for_each_row_and_no_colour(run, files, monkeypatch):
    plain = run("replay", *files)
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert run("replay", *files) == plain
    assert re.search(r"^confirmed .* -> light.hall:on$", plain, re.MULTILINE)


@pytest.mark.parametrize("columns", [40, 80])
def test_a_terminal_gets_lines_that_fit_and_loses_no_character(run, files, monkeypatch, columns):
    piped = run("replay", *files)
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run("replay", *files)
    assert max(map(len, shown.splitlines())) <= columns
    assert sorted("".join(shown.split())) == sorted("".join(piped.split()))


def test_json_in_a_pipe_does_not_load_rich(files):
    arguments = [sys.executable, "-X", "importtime", *COMMAND[1:], "replay", *files, "--json"]
    imports = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    assert " numpy\n" in imports
    assert " rich\n" not in imports


def test_only_suggestions_gives_them_beside_the_patterns(run, files):
    report = run("replay", *files, "--json", "--only", "suggestions")
    (row,) = report["suggestions"]
    assert (row["entity_id"], report["rhythms"]) == ("light.hall", [])
    assert report["patterns"]
    assert row["words"][0] in run("replay", *files, "--only", "suggestions")


def test_only_runs_one_detector(run, files):
    report = run("replay", *files, "--json", "--only", "rhythms", "--next-window")
    assert report["patterns"] == []
    assert report["rhythms"]
    assert "Patterns" not in run("replay", *files, "--only", "rhythms")


def test_until_hides_later_rows_and_mine_adds_a_cycle(run, files):
    early = ["replay", *files, "--json", "--only", "patterns", "--until", "2026-01-07 12:00"]
    report = run(*early)
    assert (report["until"], report["cycles"]) == ("2026-01-07T12:00:00+01:00", 3)
    assert not [row for row in report["patterns"] if row["status"] == "confirmed"]
    assert run(*early, "--mine")["cycles"] == 4


def test_html_writes_the_report(run, files, tmp_path):
    run("replay", *files, "--html", tmp_path / "report.html")
    assert "light.hall:on" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_ask_answers_each_question_in_order(run, files):
    questions = "How many times did the front door open yesterday?", "What is love?"
    answers = run("ask", *files, questions[0], "--json", questions[1])["answers"]
    assert [(row["kind"], row["value"]) for row in answers] == [("count", 4), ("unknown", None)]
    assert run("ask", files[0], *files, questions[0]).startswith(answers[0]["text"])


def test_ask_runs_the_detectors_for_a_question_that_needs_them(run, files):
    [answer] = run("ask", *files, "--json", "Was anything unusual last week?")["answers"]
    assert "Piano" in json.dumps(answer)


def test_without_a_home_file_the_guessed_zone_and_classes_are_said(files):
    environment = {**os.environ, "TZ": "America/Chicago", "PYTHONIOENCODING": "ascii"}
    arguments = [*COMMAND, "replay", files[0], "--only", "patterns"]
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=True)
    assert "The time zone is this machine's: America/Chicago" in done.stdout
    assert "binary_sensor.front_door (door)" in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 2, "choose a command"),
        (["replay"], 2, "HISTORY"),
        (["ask", "FILE"], 2, "at least one question"),
        (["replay", "FILE", "--only", "\x1b[2J"], 2, "invalid choice"),
        (["replay", "no\nwhere.csv"], 1, "no\\nwhere.csv: no such file"),
        (["replay", "FILE", "--until", "teatime"], 1, "--until: 'teatime' is not a date"),
        (["replay", "FILE", "--until", "03/04/2026 10:00"], 1, "--date-order"),
        (["replay", "FILE", "--until", "2020-01-01"], 1, "before the first row"),
        (["replay", "FILE", "--until", "2126-01-01"], 1, "more than 20 years after"),
        (["replay", "FILE", "--time-zone", "Mars"], 1, "'Mars' is not a time zone"),
        (["replay", "FILE", "--html", "FILE"], 1, "one of the files to read"),
        (["replay", "FILE", "--html", "no/where.html"], 1, "existing folder"),
    ],
)
def test_a_mistake_gets_one_line_with_its_cause(run, files, arguments, status, cause):
    said = run(*(files[0] if word == "FILE" else word for word in arguments), status=status)
    assert said.startswith("home-rhythms: ")
    assert cause in said
    assert said.removesuffix("\n").isprintable()


def test_a_closed_pipe_is_quiet(files):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [*COMMAND, "replay", *files, "--only", "patterns"]
    done = subprocess.run(arguments, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_is_quiet(files):
    screen, terminal = pty.openpty()
    arguments = [*COMMAND, "replay", *files, "--until", "2045-01-01"]
    with subprocess.Popen(
        arguments,
        stdout=terminal,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        # A shell's background job would pass on that it ignores the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"%\S* 2026-", shown):
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while piece := os.read(screen, 1000):
                shown += piece
    os.close(screen)
    assert process.returncode == 130
    assert shown.count(b"\n") == shown.count(CURSOR_UP)
    assert shown.endswith(ERASE_LINE)
    assert shown.rfind(SHOW_CURSOR) > shown.rfind(HIDE_CURSOR)


def test_another_language_changes_the_words_and_not_the_data(run, files, tmp_path):
    page, note = tmp_path / "report.html", Writer(Style("de")).say("note")
    german = run("replay", *files, "--only", "patterns", "--language", "de", "--html", page)
    assert note in " ".join(german.split()) and "confirmed" not in german
    assert '<html lang="de">' in page.read_text(encoding="utf-8")
    asked = "When did the front door last open?"
    (own,), (english,) = (
        run("ask", *files, asked, "--json", *flag)["answers"] for flag in (["--language=de"], [])
    )
    assert own["value"] == english["value"] and own["text"] != english["text"]
    assert "Zeile" in run("replay", *files, "--until", "1999-01-01", "--language=de", status=1)
