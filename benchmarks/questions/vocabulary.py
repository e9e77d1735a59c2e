"""Counts, in the training questions, where each word is understood and what it rules out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from home_rhythms_engine.memory.questions.matching.features import root, telling
from home_rhythms_engine.memory.questions.matching.selector import EVERYWHERE
from home_rhythms_engine.memory.questions.matching.subject import Family
from home_rhythms_engine.memory.questions.reading.lexicon import VERBS
from home_rhythms_engine.memory.questions.reading.names import THING_TERMS, terms
from home_rhythms_engine.memory.questions.reading.tokens import stem, stems

from .examples import Example

# A word is understood of a whole family once it is met with this many of its topics, but a verb
# that means an event never is among events. One that is particular to nothing is understood of each
# family that it is met with, and of everything once it is met with this many topics.
TOPICS_TO_GENERALISE = 3
# A word rules out a trait that it is met with in so small a share of the cases that chance would
# give, if those are so many that chance cannot explain it.
SHARE_OF_CHANCE, LEAST_BY_CHANCE = 0.02, 8

# These change no answer, or are among the ideas, so they are understood without having been met.
_HARMLESS = """
actually exactly precisely roughly approximately really just even quite again already yet still
ever so far altogether overall whether if can could would get got gotten getting happen occur
currently current presently present right now moment anyone anybody someone somebody people
mum mom mother dad father grandma grandmother granny gran nan nana grandpa grandad grandfather
herself himself ourselves themselves myself some any anything something on manage recorded logged
registered reported know say figure amount value level reading give list report show indeed find
found tally frequency instances occasions separate distinct individual cumulative accumulated
combined sum habitually ordinarily customarily routinely regularly initially soonest newest
lengthiest briefest strongest weakest greatest biggest smallest heaviest largest continuously
constantly whom whoever sign evidence indication volume quantity stint spell period stretch
eventually finally possibly perhaps maybe definitely certainly apparently simply truly rough
approximate exact precise actual whole entire single very events take took taken make made
see saw seen carried forgotten occurred gist exceed contrast access accessed
include involve advance draw drawn house household used turned switched happened
"""
# Each is particular to daily life, or to some place.
_PARTICULAR = """
bed bedtime sleep slept asleep awake wake woke woken waking rest kip nap retire outing errand
excursion enter entry visit visitor intruder stranger guest work school
room floor station bathroom kitchen bedroom inside indoors battery
"""
# Of anything but daily life, these name a period.
_OF_LIFE_ALONE = "holiday vacation getaway absence trip nighttime nocturnal"
# What is done to a thing, or is the matter with it, is none of its events.
_OF_UPKEEP = """
clean wash fill empty change replace service repair fix paint install test reset feed full stuck
ready break broken leak
"""
# No sensor tells these of a person, and a yes about something else would mislead a carer.
_OF_CARE = "fall fell fallen ill sick hurt eat ate eaten drink drank shower dress dressed phone"
# Each would be ignored, for all that it may have been met in an idiom.
_NEVER = (
    "after before until twice sat sun n r u y mo oclock why will should cost only worth key door"
)


def understood(taught: Sequence[Example]) -> dict[str, frozenset[str]]:
    """By root, the topics and families of which it is understood beside a subject's own words."""
    met: dict[str, set[tuple[Family, str]]] = defaultdict(set)
    for row in taught:
        assert row.subject
        for word in row.question.clause.rest(row.subject.accounted):
            met[root(word)].add((row.subject.family, row.subject.topic))
    verbs, everywhere = {*map(root, VERBS)}, frozenset([EVERYWHERE])
    known = {*stems(VERBS), *stems(_PARTICULAR.split()), *THING_TERMS}
    result = {}
    for word, pairs in met.items():
        is_particular = word.endswith("ed") or not known.isdisjoint({word, *terms([word])})
        families = {
            family.value
            for family, count in Counter(family for family, _ in pairs).items()
            if count >= TOPICS_TO_GENERALISE or not is_particular
            if not (word in verbs and family is Family.EVENTS)
        }
        is_general = len(pairs) >= TOPICS_TO_GENERALISE and not is_particular
        result[word] = everywhere if is_general else frozenset(families | {t for _, t in pairs})
    for word in result:
        if stem(word) in stems(_OF_UPKEEP.split()):
            result[word] = frozenset(
                t for family, t in met[word] if family in (Family.LIFE, Family.PLACE)
            )
    for word in map(root, _OF_CARE.split()):
        of_numbers = (Family.READINGS, Family.METERS)
        result[word] = frozenset(topic for family, topic in met[word] if family in of_numbers)
    for word in map(root, _OF_LIFE_ALONE.split()):
        result[word] = frozenset(topic for family, topic in met[word] if family is Family.LIFE)
    result |= dict.fromkeys(map(root, _HARMLESS.split()), everywhere)
    never = {*map(root, _NEVER.split())}
    # "Which one" has a 1, but no other number is ever just passed over.
    return {
        w: its for w, its in result.items() if w not in never and (w in ("1", "1st") or w.isalpha())
    }


def rules_out(taught: Sequence[Example]) -> dict[str, frozenset[str]]:
    """By word or idea, the traits that it is all but never met with, although both are common."""
    traits: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    met: dict[str, Counter[str]] = defaultdict(Counter)
    for row in taught:
        assert row.form and row.subject
        traits.update(its := row.form.traits(row.question.compares))
        for word in telling(row.subject.outline(row.question.clause)):
            counts[word] += 1
            met[word].update(its)
    found: dict[str, set[str]] = defaultdict(set)
    for word, trait in product(counts, traits):
        by_chance = counts[word] * traits[trait] / len(taught)
        if by_chance >= LEAST_BY_CHANCE and met[word][trait] <= SHARE_OF_CHANCE * by_chance:
            found[word].add(trait)
    return {word: frozenset(ruled_out) for word, ruled_out in found.items()}
