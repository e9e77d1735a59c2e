"""The words that say what kind of answer is wanted, and those that say nothing."""

import re
from enum import Enum, auto

from ..answer import cannot_answer
from .lexicon import VERBS
from .tokens import take


class Intent(Enum):
    """The kind of answer that a question wants."""

    CHANGES = auto()
    UNUSUAL = auto()
    USUAL = auto()
    ELAPSED = auto()
    DURATION = auto()
    COUNT = auto()
    TIME = auto()
    WHETHER = auto()


POLITE = (
    r"(?:tell|show|give|remind|provide|fetch|state|list|display)(?: me| us)?|get me"
    r"|let (?:me|us) know|find out|look up|work out|check"
    r"|find|report|say|confirm|verify|calculate|compute|determine|(?:can|could|would|will) you"
    r"|(?:do you )?(?:think|reckon)|are you able to|help me|look (?:at|into)|see(?= if| whether)"
    r"|do you (?:happen to )?(?:know|remember|recall|have)"
    r"|(?:may|can|could) i (?:know|ask|get|have)"
    r"|i (?:would like|want|need|am curious)(?: to (?:know|see))?|i (?:was |am )?wonder(?:ing)?"
    r"|any (?:idea|chance)|please|kindly|thanks|thank you|hey|hi|hello|ok|okay|excuse me|sorry"
    r"|for me|home rhythms|(?:quick )?question|i (?:forget|forgot)|am i right|out of curiosity"
    r"|by the way|^so|^and"
    r"|(?:according to|in|from) (?:the|your) (?:history|log|logs|records?|data)"
)
ORDERS = {
    "first": r"(?:very )?(?:first|1st)|earliest|initially|initial|next|subsequent(?:ly)?",
    "last": r"(?:very )?last|latest|newest|most recent(?:ly)?|final(?:ly)?|previous(?:ly)?",
}
_SUM = (
    r"(?:in|as a) total|all in all|all together|all told|all up|(?<!at )in all|altogether|overall"
    r"|total|combined|cumulative(?:ly)?|(?:add|sum|total|added|tot) up"
    r"|(?:all )?(?:put|added|taken) together|accumulated|in aggregate|(?:in )?sum|summed"
)
TOTAL = rf"{_SUM}|ever"
FILLERS = (
    r"(?:is it|it is) (?:true|correct|the case)|at all|at least (?:once|1 time)|even(?: once)?"
    r"|once or more|1 or more times|touched|that day|changed? to"
    r"|(?:at )?(?:any|some) (?:point|time|moment|stage)|anytime|sometime|so far|to date"
    r"|(?:an?|any) (?:record|sign|evidence)|yet|already|exact(?:ly)?|precisely|actually|really"
    r"|roughly|approximately|again|did|do|does|was|were|is|are|has|have|had|be|been|being|get|gets"
    r"|got|gotten|there|it|that|the|my|our|of|for|in|at|to|during|what|whether"
    r"|if|happen|happened|occur|occurred|(?:take|took) place|record(?:ed)?|log(?:ged)?|known"
    r"|register(?:ed)?|reported|events?|turn|turns|turned|turning|switched|powered|put|use|used"
    r"|using|accessed|manage|managed|become|became|swing|swung|pulled|by|[-,@]"
)
NEGATION = r"not|never|no|nobody|none|without|except|excluding|neither|nor|unless"

_UNITS = r"(?:seconds|secs|minutes|mins|hours)"
_TALLIES = (
    r"(?:times|occasions|instances|occurrences|openings|opens|closings|closures|runs|cycles|loads"
    r"|washes|presses|rings|flushes|uses|outages|arrivals|departures|detections|activations"
    r"|triggers|events)"
)
_LATER = r"(?:\S+ )*"
_STATES = r"(?:open|opened|on|off|closed|shut|locked|unlocked|running|home|away|out)\b"
_ALL_OF_IT = r"throughout|across|all(?: day)?(?: long)?|(?:whole|entire)(?: day)?|over"
OWN_FILLERS = {
    Intent.DURATION: r"(?:during|for|in) which"
    rf"|(?:left|leave|keep|kept|held|hold|sit|sat)(?= {_LATER}{_STATES})|time"
    r"|stay(?:s|ed)?|remain(?:s|ed)?|stand(?:ing)?|stood|spend|spent|take|took|lasted|state"
    rf"|position|an|{_ALL_OF_IT}|{_UNITS}",
    Intent.COUNT: r"(?:on|in) which|times|occasions|instances|occurrences|uses|number"
    r"|a(?= (?:total|of)\b)"
    rf"|^(?:[@,] )*(?:a|on)|separate|different|distinct|many|{_ALL_OF_IT}",
    Intent.TIME: r"(?:on|at) which|time(?: of day)?|when|right|just|immediately|then|occasion"
    r"|instance|occurrence|moment|date"
    r"|^(?:[@,] )*on",
    Intent.ELAPSED: r"time",
    Intent.UNUSUAL: r"at home|anything|something|things?|stuff|behaviou?r|(?:go|went|going) on"
    r"|notice|noticed"
    r"|see|seen|with|about|activity|acting|behaving|behave",
    Intent.CHANGES: r"at home|changed?|different|new|with|about|anything|routines?|habits?",
    Intent.USUAL: r"how (?:much|many)|with|about|like|time"
    r"|(?:i|we) (?:(?:get|wake) up|wake|go to (?:bed|sleep))",
    Intent.WHETHER: r"(?:an?|any) (?:time|moment|point|occasion|instance)s?|when|(?:on|at) which"
    r"|where",
}
"""Words that add nothing to one kind of question, and would change another."""

# The first that matches decides.
_PATTERNS = {
    Intent.CHANGES: r"(?:what|anything|something|how(?= ha[sv]| did))(?= (?:\S+ )*(?:changed?"
    r"|different|new)\b)"
    r"(?! time| day| date)|changes",
    Intent.UNUSUAL: r"unusual|unusually|odd|strange|weird|abnormal|unexpected|anomal(?:y|ies|ous)"
    r"|deviations?|observations?|out of the ordinary",
    Intent.USUAL: r"usual|usually|normal|normally|typical|typically|generally|tends? to"
    r"|used? to|(?:on )?average",
    Intent.ELAPSED: rf"how (?:long|much time|many (?:days|{_UNITS}))"
    r"(?: (?:has|have|is)(?: it)?(?: been| passed| elapsed)?)? (?:ago|since)|time since",
    Intent.DURATION: r"how long|how much (?:total )?time|how much of(?: the (?:time|day))?"
    rf"|(?:how many|number of|total)(?: total)? {_UNITS}|(?:amount|length) of time|duration"
    rf"|(?:{_SUM})(?= {_LATER}time\b)|time(?= {_LATER}(?:{_SUM}|spent|spend)\b)"
    rf"|^{_UNITS}|^time(?= open| on)"
    r"|(?<=open )time(?= (?:of|for|@))",
    Intent.COUNT: rf"(?:how many|number|total)(?= {_LATER}{_TALLIES}\b)|how often|how frequently"
    r"|(?:count|tally)(?: up)?|frequency|^times",
    Intent.TIME: r"^(?:[@,] )*when|when(?= (?:did|was|were|has|have|had|is|do|does|exactly)\b)"
    r"|when(?: @)?$|(?:what|which)(?: exact)? (?:time(?: of day)?|day|date|hour|point|moment)"
    r"|(?<!a )(?<!any )(?:date and |exact )?(?:time(?: of day)?|date)(?= of| that| when| at which"
    r"| the)|time ?stamp|how (?:recently|early|late)"
    r"|(?<=st )time(?: of day)?|(?<=recent )time|^(?:the )?time",
}
_PRESENT = r"(?:when|what time|how often|how long|how many times|how much \w+|days?) (?:do|does)"
_YES_NO = r"(?:[@,] )*(?:did|was|were|has|have|had|any|anyone|whether|if|is (?:it|there))\b"
_OTHER_QUESTION = r"how|which|who|whose|why|where|is|are|will|should|can"


def take_intent(text: str, only: Intent | None = None) -> tuple[Intent | None, str]:
    """The intent that the text states, and the text without the words that state it."""
    for intent in [only] if only else _PATTERNS:
        said, rest = take(_PATTERNS[intent], text)
        if said:
            return intent, rest
        if intent is Intent.USUAL and take(_PRESENT, text)[0]:
            return intent, text
    return None, text


def implied_intent(text: str) -> Intent:
    """For a question without a question word: "did it open?", "door openings today"."""
    if re.match(_YES_NO, text) or take("did|was|were|has|have", text.partition(" , ")[2])[0]:
        return Intent.WHETHER
    if not take(_OTHER_QUESTION, text.replace("what is", "what"))[0]:
        if take("when|" + "|".join(ORDERS.values()), text)[0]:
            return Intent.TIME
        if take(_TALLIES, text)[0]:
            return Intent.COUNT
        # A statement about a period asks whether it is so. A verb in front would be a command.
        first, *rest = text.strip("@, ").split() or [""]
        if "@" in text and first not in (*VERBS, "what", "turn", "switch") and {*rest} & {*VERBS}:
            return Intent.WHETHER
    raise cannot_answer("answer.not_understood.other_kind")
