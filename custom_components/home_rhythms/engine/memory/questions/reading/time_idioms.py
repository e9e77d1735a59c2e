"""What people leave out of a time or say in another way, in the words that the rules know."""

import re

from .dates import MONTH, WEEKDAY

THAN = (
    r"than|versus|vs|v|compared? (?:to|with)|against|relative to|as \w+ as|(?<=same )as"
    r"|as(?= usual| normal)|(?:up|down) on"
)
"""What stands between two times that are compared."""

_TIME_BEGINS = rf"(?:(?:on|in|at) )?(?:the|last|this|today|yesterday|week|\d|{MONTH}|{WEEKDAY})"
_SPELLED_OUT = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            rf"\b(this|last) (week|month|year|weekend)\b(.* (?:{THAN}|to|with|or|and) "
            rf"(?:last|this))(?= ,|$)",
            r"\1 \2\3 \2",
        ),
        (
            rf"\b(compare\b(?:(?! from | between ).)*) (?:to|and|with) (?={_TIME_BEGINS})",
            r"\1 versus ",
        ),
        (rf"\bdifference(.*) between (.+) and (?={_TIME_BEGINS})", r"compare\1 \2 versus "),
        (
            r"^(?:between|of|out of) (.+) and (.+ , (?:which|when)\b.*(?:more|less|er)\b)",
            r"\1 versus \2",
        ),
        (r"(?<= )before (?:the )?morning$", ""),
        (r"\bsince the (?:day began|start of the day)", "today"),
        (r"\bsince the (week|month|year) (?:began|started)", r"this \1"),
        (
            r"\b(saturdays and sundays|weekends?)( .*)(?:(?:the )?other days|rest of the week)",
            r"\1\2 weekdays",
        ),
        (r"\b(weekday|weekend) 1$", r"\1s"),
        (r"^((?:did|was|were|has|have)\b.*)\bjust now\b", r"\1 in the past 15 minutes"),
        (
            r"^(?!.*(?:chang|differ|shift))(.*)(?<!most )(?<!how )\b(?:recently|lately)$",
            r"\1 in the past 14 days",
        ),
        (r"\bthe (week|month|year) (?=so far|to date)", r"this \1 "),
        (
            r"^((?:did|was|were|is|has)\b(?!.* (?:than|by) ).*) (?:late|early)\b"
            r"(?! in the| at night| morning| afternoon| evening)(.*)",
            r"\1 later\2 than usual",
        ),
        (
            rf"\bon an? (?:typical|normal|average|usual) (w\w+day|weekend(?: day)?|{WEEKDAY})\b",
            r"on a typical day on a \1",
        ),
        (r"\bhalf (?:past )?(\d\d?)\b", r"\1:30"),
        (r"\b(?:a )?quarter past (\d\d?)\b", r"\1:15"),
        (r"\bat (\d\d?) (15|30|45)\b", r"at \1:\2"),
        (r"\b12 (noon|midnight|midday)\b", r"\1"),
        (r"\b(?:later than|past) (?=\d\d?(?::| [ap]m| at night)|midnight)", "after "),
        (r"\bearlier than (?=\d\d?(?::| [ap]m))", "before "),
        (r"\bfrom (\d\S*(?: [ap]m)?) onwards?\b", r"after \1"),
        (r"\b(?:the|this) (week|weekend|month) just (?:gone|past)\b", r"last \1"),
        (r"\b(last|past) (\d+) d\b", r"\1 \2 days"),
        (r"\b(last|past) couple (?:of )?(?=days|weeks|hours|months)", r"\1 2 "),
        (r"\bmon(?:day)? (?:- )?fri(?:day)?\b", "weekdays"),
    )
]


def spelled_out(text: str) -> str:
    """A question's tokens, with each such idiom replaced."""
    for pattern, replacement in _SPELLED_OUT:
        text = pattern.sub(replacement, text)
    return text
