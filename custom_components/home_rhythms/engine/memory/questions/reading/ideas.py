"""A thesaurus of the ideas in questions, so that what is learned of one wording holds for its like.

An idea is one more cue to the selector, beside the words themselves, and may rule out a figure.
"""

import re
from collections.abc import Sequence

_PHRASES = {
    "when": r"(?<!time )when|(?:what|which)(?: exact)? (?:time|hour|point|moment)|time ?stamp"
    r"|how (?:early|late|recently)|(?:^|(?<=is )|(?<=was )|(?<=at ))(?:the )?(?:time|date|hour"
    r"|moment)(?! spent| in| on| out| open| since)|time of(?: day)?"
    r"|(?:start|finish|end|finishing|arrival|departure|return|up|rising) time",
    "which day": r"(?:what|which) (?:day|date|night)",
    "how long": r"how long|how much time|(?:amount|length) of time|duration|hours|minutes|hrs|mins"
    r"|runtime|(?:running|run|total|#|viewing|screen|charging|open|operating) time(?! of)"
    r"|time (?:spent|in|on|out|%\w*)|spen[dt]|length|lasted",
    "how often": r"how (?:often|frequently)|times|occasions|count|tally|frequency|instances"
    r"|(?:how many|number of)(?! hours| minutes| seconds| days| kwh| kilowatt| lit| gallons| units"
    r"| degrees| cubic)",
    "how much": r"how much(?! time)|usage|consumption|consumed?|kwh|litres|liters|units|volume",
    "in all": r"total|altogether|overall|combined|add up|sum|cumulative|accumulated",
    "usual": r"usual(?:ly)?|normal(?:ly)?|typical(?:ly)?|generally|in general|tends?|habitually"
    r"|ordinarily|as a rule|most (?:days|nights|mornings|evenings)|regular(?:ly)?"
    r"|customar(?:y|ily)|routinely|used? to",
    "average": r"average[ds]?|avg|mean",
    "per day": r"(?:a|per|each|every|(?:average|typical|normal)) (?:day|night|week)|daily|nightly"
    r"|weekly",
    "first": r"how early|first|1st|earliest|initial(?:ly)?|soonest",
    "last": r"how (?:late|recently)|last|latest|most recent(?:ly)?|final(?:ly)?|newest|previous",
    "longest": r"longest|lengthiest|record|worst|(?:max|maximum|most) (?:time|duration|length)",
    "shortest": r"shortest|briefest|quickest",
    "highest": r"highest|max|maximum|peak(?:ed)?|top(?:ped)?"
    r"|(?:hott|warm|great|bigg|heavi|damp|strong|mild|busi)est|best"
    r"|most(?! recent| days| nights| mornings| evenings)",
    "lowest": r"lowest|min|minimum|(?:cold|cool|chilli|small|dri|weak|light)est|bottom(?:ed)?"
    r"|(?<!at )least|(?:down|drop\w*|dip\w*|fall|fell|sink|sank) to",
    "high": r"hot|warm|high|climb(?:ed)?|reach(?:ed)?|hit|soar(?:ed)?",
    "low": r"cold|cool|chilly|low|drop(?:ped)?|dip(?:ped)?|fall|fell|sink|sank|plunged?",
    "ago": r"ago|since|elapsed",
    "now": r"now|currently|current|at (?:the|this) (?:moment|minute)|at present|presently|still",
    "ever": r"ever|at all|at (?:any|some) (?:point|time|stage|moment)|anytime|yet|at least once",
    "who": r"who|whom|whoever|whose|which(?! (?:time|hour|point|moment|day|date|night|was"
    r"|is))(?<!on which)(?<!at which)(?<!in which)(?<!for which)(?<!during which)"
    r"|what (?:#s?|rooms?)(?= were| was| is| are| did| have| has| got| had)",
    "any": r"any(?:one|body|thing)?|some(?:one|body)",
    "throughout": r"throughout|(?<!at )(?<!in )all$|(?:whole|entire)"
    r"|all (?:day|night|morning|evening|the time)|continuously|constantly|the duration",
    "overnight": r"overnight|(?:many|of) nights"
    r"|(?:all|through(?:out)? the(?: whole)?|the (?:whole|entire)|for the) night",
    "left": r"left|leave|kept|keep|stay(?:ed)?|remain(?:ed)?|stood|forg[eo]t",
    "more": r"more|less|fewer|(?:high|low|lat|earli|long|short|warm|cold|cool|hott|great|bigg"
    r"|small|busi|heavi|light|chilli|mild|thirsti|slow|soon|larg|quiet)er|differ|exceed(?:ed)?"
    r"|compared?|comparison|than|versus|vs",
    "whether": r"^(?:did|was|were|has|have|had|is|are|do|does|am)|whether|if",
    "past": r"did|was|were|had",
    "present": r"is|are|do|does|am",
    "changed": r"chang(?:e|ed|es|ing)|different(?:ly)?|shift(?:ed)?|altered",
    "unusual": r"ok|okay|all right|wrong|unusual|odd|strange|weird|abnormal|unexpected|anomal\w+"
    r"|peculiar|amiss|suspicious|out of the ordinary",
    "summary": r"what (?:has |have )?(?:been )?(?:happen\w*|went on|going on|took place|occurred)"
    r"|summar\w+|recap|rundown|overview|digest|fill me in|catch me up",
    "rising": r"(?:get|gets|got|gotten|getting|wake|wakes|woke|woken|waking) up|out of (?:bed|#)"
    r"|awake|rise|rises|rose|risen|rising|wake|woke|(?:lie|sleep) in",
    "retiring": r"(?:go|goes|went|gone|going|head\w*|get|got|off|up) (?:to|into) (?:bed|sleep|#)"
    r"|bedtime|turn\w* in|retire[ds]?|stay\w* up|call\w* it a night|settle[ds]?",
    "sleeping": r"sleep|slept|sleeping|asleep|in (?:bed|#$)",
    "at night": r"(?:in|during) the (?:middle of the )?night|at night|nocturnal|night ?time"
    r"|night (?:trips?|wak\w+)",
    "going out": r"(?<!of )out(?! of (?:bed|#))|outings?"
    r"|(?:leave|leaves|left|leaving) (?:home|the house|for)|depart\w*",
    "coming back": r"back|return\w*|arriv\w+|(?:get|gets|got|come|comes|came) (?:home|in)",
    "entering": r"enter\w*|entry|entries|(?:come|came|been|get|got) (?:in|into|inside)|visit\w*"
    r"|intrud\w+|set foot",
    "away": r"away|holiday|vacation|trip|absence|absent|gone",
}  # fmt: skip
_IDEAS = {f"<{idea}>": re.compile(rf"(?<!\S)(?:{said})(?!\S)") for idea, said in _PHRASES.items()}


def ideas(words: Sequence[str]) -> list[str]:
    """The ideas in these words, where `#` stands for a name."""
    text = " ".join(words)
    return [idea for idea, pattern in _IDEAS.items() if pattern.search(text)]
