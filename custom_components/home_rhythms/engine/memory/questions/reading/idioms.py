"""Politeness, which says nothing, and idioms, which say what plainer words do."""

import re

from .tokens import take

_AUXILIARY = r"(?:did|was|were|is|are|has|have|had|do|does)"
_PRONOUN = r"(?:it|we|i|she|he|they|there)"
_AFFIRMING_TAG = re.compile(rf" , {_AUXILIARY} {_PRONOUN}$")
_POLITE = (
    r"(?:tell|show|give|provide|fetch|read)(?: me| us)|tell|remind (?:me|us)(?! to)|get me"
    r"|let (?:me|us) know(?= if| whether| how| wh\w+ (?:\S+ )*(?:did|was|were|last))"
    r"|find out|look up|work out|figure out|(?:just )?(?:double )?check(?:ing)?(?: for me)?"
    r"|confirm|verify|calculate|compute|determine|(?:can|could|would|will) you(?: mind| say)?"
    r"|(?:do you )?(?:think|reckon)|are you able to|help me|look (?:at|into|back)(?: and)?"
    r"|see(?= if| whether)|(?:do you |you )?happen to know|do you (?:know|remember|recall|have)"
    r"|(?:may|can|could) i (?:know|ask|get|have|see)|(?:i )?(?:just )?wanted to know"
    r"|i (?:would like|would love|want|need|am curious)(?: to (?:know|see))?"
    r"|(?:i )?(?:was |am |just )?wonder(?:ing)?|any (?:idea|chance|clue)|please|pls|kindly|thanks"
    r"|thank you|cheers|hey|hi|hello|^ok|^okay|excuse me|sorry|um|uh|erm|for me|home rhythms"
    r"|(?:quick )?(?:question|1)(?= ,)|^i (?:forget|forgot)|i (?:can|ca) not remember|am i right"
    r"|(?:just )?out of (?:curiosity|interest)|(?:just )?curious|by the way|^so|^and|^well"
    r"|i am (?:trying to (?:recall|remember)|worried)|^i am after"
    r"|do(?:es)? (?:your|the) (?:record|log)s? (?:show|say)"
    r"|(?:according to|in|from|going by) (?:the|your) (?:history|log|logs|records?|data)"
    r"|or not|yes (?:or )?no|true or false|, (?:right|correct|yes|yeah|no)$"
    rf"|(?:, )?{_AUXILIARY} not {_PRONOUN}$"
)
_PLAINLY = {
    "now": r"as we speak|at this point in time|as things stand|as it stands"
    r"|(?:at )?this (?:very )?(?:minute|moment|second|2nd|instant)|as of (?:right )?now",
    "altogether": r"all told|all in all|in all|as a whole|all together|put together",
    "straight": r"without (?:a break|stopping|interruption|a pause)|non stop"
    r"|(?:in|at) 1 (?:go|time|stretch|instant)|at a stretch",
    "outside": r"out of doors|out there",
    "usually": r"more often than not",
    "first": r"(?:before|ahead of) (?:the other(?: 1|s)?|(?:any|every)(?:one|body) else)(?: did)?",
    "became": r"changed? to",
    "at all": r"once or more|1 or more times",
    "what time": r"what oclock",
    "overnight on": r"(?:all |right )?through(?:out)?(?= the night of)",
    "differently": r"than (?:before|(?:i|we|she|he|it|they) used? to)",
    "go to sleep": r"(?:fall|fell|fallen|falls) asleep",
    "out": r"out (?:of )?the door",
    "in": r"(?:in )?through the door|in the door",
    "stayed": r"sat(?= open| unlocked| ajar)",
    "finished": r"(?<=was )over(?= at| by|$)",
    "home": r"on the premises|under (?:our|this) roof",
    "overnight": r"(?:right through )?(?:till|until|through to) (?:the )?(?:(?:next "
    r"|following )?morning|next day|dawn|daybreak)(?= on| last| ,|$)",
    "in the night": r"in the (?:wee small|small|wee|early) hours(?: of the (?:night|morning))?"
    r"|in the dead of night",
    "at": r"when (?:it turned|it was|the clock struck)(?= \d| noon| midnight)"
    r"|as (?:of|at)(?= \d\d?(?::| o| [ap]m))",
    "kwh": r"kilowatt hours?|kw h",
    "up": r"(?<=go )up by|(?<=went )up by|(?<=gone )up by",
    "versus": r"(?:measure|measured|stack|stacked|shape|shaping|shaped) up (?:to|against|with)"
    r"|side by side with|next to|as opposed to|in comparison (?:to|with)",
    "leave open": r"forg[eo]t to (?:shut|close)",
    r"leave \1on": r"(?:forg[eo]t|neglect) to (?:turn|switch) ((?:\S+ ){0,4})off",
    "total": r"(?:add|adds|added|amount|amounted) up to|amount(?:ed)? to"
    r"|(?:come|came) to(?= in| for| on| over| last| yesterday|$)",
    "finish": r"(?:come|came) to (?:an|the) end|(?:finish|finished|wind|wound) up|wrap(?:ped)? up"
    r"|reach(?:ed)? the end",
}  # fmt: skip
_IDIOMS = [(re.compile(rf"(?<!\S)(?:{said})(?!\S)"), plain) for plain, said in _PLAINLY.items()]


def plainly(text: str) -> str:
    """The tokens of a question, without its politeness and with plain words for its idioms."""
    if _AFFIRMING_TAG.search(text):  # "Nobody came in, did they?" is answered as "anybody" is.
        text = re.sub(r"\bno 1\b", "anyone", _AFFIRMING_TAG.sub("", text))
        text = take("not", re.sub(r"\bno(?=body|thing)", "any", text))[1]
    text = take(_POLITE, text)[1].strip(" ,-")
    for idiom, plain in _IDIOMS:
        text = idiom.sub(plain, text)
    return text
