"""Whatever the command is given, it repeats only a short part of it."""

import pytest

from home_rhythms_engine.cli import main
from tests.engine.readers.files import CLEAN

HUGE = "x" * 1_000_000
OPTIONS = ("--home", "--until", "--time-zone", "--date-order", "--decimal", "--only", "--html")


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param([HUGE], id="command"),
        pytest.param(["replay", HUGE], id="file"),
        pytest.param(["replay", "history.csv", f"--{HUGE}"], id="option"),
        *(pytest.param(["replay", "history.csv", name, HUGE], id=name) for name in OPTIONS),
        pytest.param(["ask", "history.csv", HUGE], id="question"),
        pytest.param(["ask", "history.csv", HUGE, "--json"], id="question in JSON"),
    ],
)
def test_a_huge_argument_is_not_echoed(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "history.csv").write_text(CLEAN, "utf-8")
    try:
        status = main(arguments)
    except SystemExit as stop:
        status = stop.code
    out, err = capsys.readouterr()
    assert (status == 0) == (arguments[0] == "ask")
    assert len(err) < 400
    assert out.count("x") < 1100
