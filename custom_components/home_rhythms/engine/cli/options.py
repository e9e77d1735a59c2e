"""The command's arguments and options."""

import argparse
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from ..model.clock import day_number
from ..pipeline import DETECTORS
from ..readers import DATE_ORDERS, DECIMAL_MARKS
from ..text import ENGLISH, LANGUAGES, PLAIN, shortened
from .escaping import printable

PROGRAM = "home-rhythms"
# `ask` takes files and then questions, and tells a further file by its ending.
_HISTORY_SUFFIXES = (".csv", ".tsv", ".txt")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Exit with one line, where argparse would print the whole usage."""
        said = PLAIN.say("cli.usage_error", cause=printable(shortened(message)), command=self.prog)
        self.exit(2, f"{PROGRAM}: {said}\n")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Return the options, or exit after a mistake, `--help` or `--version`."""
    parser = _Parser(
        prog=PROGRAM,
        description="Run Home Rhythms on a file from Home Assistant's History page.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    verbs = parser.add_subparsers(title="commands", dest="verb", metavar="COMMAND")
    about = "live through the history day by day, and show what was found"
    _add_replay_options(verbs.add_parser("replay", help=about, description=about))
    about = "answer questions about the history"
    _add_ask_options(verbs.add_parser("ask", help=about, description=about))
    about = "write a printable page of a period's nights and outings, against an earlier period's"
    _add_summary_options(verbs.add_parser("summary", help=about, description=about))

    if not arguments or arguments[0] not in verbs.choices:
        if parser.parse_args(arguments).version:
            print(PROGRAM, version(PROGRAM))
            parser.exit()
        parser.error(PLAIN.say("cli.no_command"))
    # Options may stand between files and questions, which only a command's own parser allows.
    verb = verbs.choices[arguments[0]]
    options = verb.parse_intermixed_args(arguments[1:], argparse.Namespace(verb=arguments[0]))
    while options.questions and options.questions[0].lower().endswith(_HISTORY_SUFFIXES):
        options.history.append(Path(options.questions.pop(0)))
    if options.verb == "ask" and not options.questions:
        verb.error(PLAIN.say("cli.no_question"))
    return options


def _add_replay_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("history", type=Path, nargs="+", metavar="HISTORY", help="CSV files, which may overlap")
    _add_common_options(parser)
    detectors = [detector.name for detector in DETECTORS if detector.runs_alone]
    add("--only", choices=[*detectors, "suggestions"], help="run just this detector")
    add("--all", action="store_true", help="show every row of the tables, as --json does")
    add("--next-window", action="store_true", help="say when each rhythm is next expected")
    add("--html", type=Path, metavar="FILE", help="also write a report that a browser opens")
    parser.set_defaults(questions=[])


def _add_ask_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("history", type=Path, nargs=1, metavar="HISTORY", help="CSV files, which may overlap")
    add("questions", nargs="*", metavar="QUESTION", help='such as "When did the door last open?"')
    _add_common_options(parser)


def _add_summary_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("history", type=Path, nargs="+", metavar="HISTORY", help="CSV files, which may overlap")
    add("--html", type=Path, metavar="FILE", help="default: summary.html, or with --json none")
    _add_common_options(parser)
    add = parser.add_argument_group(
        "the periods, as YYYY-MM-DD with both ends included"
    ).add_argument
    add("--start", type=_day, metavar="DATE", help="default: four weeks up to the end")
    add("--end", type=_day, metavar="DATE", help="default: the last day that is over")
    add("--earlier-start", type=_day, metavar="DATE", help="default: a period as long")
    add("--earlier-end", type=_day, metavar="DATE", help="default: the day before --start")
    parser.set_defaults(questions=[])


def _day(text: str) -> int:
    try:
        if (day := day_number(date.fromisoformat(text))) >= 0:
            return day
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(PLAIN.say("cli.bad_date", text=text))


def _add_common_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--home", type=Path, metavar="FILE", help="a home.json: time zone, classes, areas, gaps")
    add("--until", metavar="TIME", help='what "now" is (default: the last row)')
    add("--mine", action="store_true", help="run one more cycle at that time")
    add("--json", action="store_true", help="print JSON")
    add("--language", choices=LANGUAGES, default=ENGLISH, help="of what is written (default: en)")
    add = parser.add_argument_group("what a file may leave open").add_argument
    add("--time-zone", metavar="ZONE", help="default: home.json's, or else this machine's")
    add("--date-order", choices=DATE_ORDERS, help="how to read 03/04/2026")
    add("--decimal", choices=DECIMAL_MARKS, help="how to read 1,234")
