"""What an answer says of time that was not observed: a little is stated, and more is refused."""

from dataclasses import replace

from ....model.clock import HOUR, MINUTE
from ....model.findings import Json
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import Answer, CannotAnswer, Reason
from .wording import at_moment, during, moment_name

# A judgement: a gap is small, and is only stated beside the answer, up to this share of a period...
SMALL_GAP_SHARE = 0.05
# ...unless it is long enough in one piece to hide a part of a day.
SMALL_GAP_SECONDS = 6 * HOUR
# For a count or a sum, one piece may also be this share: some hours of a month, a week of a year.
SUM_GAP_SHARE = 0.02
# A restart just after an event must not hide when that event was.
RESTART_SECONDS = 10 * MINUTE
# A shorter gap is the rounding of stored times, or the wait for the next heartbeat.
NOTICEABLE_GAP_SECONDS = 1.0
# Nobody wants to hear of a restart: a gap is told if one piece, or all together, are this long.
TOLD_PIECE_SECONDS, TOLD_GAP_SECONDS = 2 * MINUTE, 30 * MINUTE


def is_small(gap: Spans, period: Spans, always_seconds: float = 0, *, summed: bool = False) -> bool:
    """Whether so little of the period went unseen that an answer can still be given."""
    if gap.seconds <= always_seconds:
        return True
    longest = (gap.ends - gap.starts).max()
    most = max(SMALL_GAP_SECONDS, summed * SUM_GAP_SHARE * period.seconds)
    return bool(gap.seconds <= SMALL_GAP_SHARE * period.seconds and longest <= most)


def stating(answer: Answer, gap: Spans, evidence: list[Json]) -> Answer:
    """The answer, with a small gap added to its text, and the gap's rows to its evidence."""
    if gap.seconds < NOTICEABLE_GAP_SECONDS:
        return answer
    text = with_gap(answer.text, gap)
    evidence = [*answer.evidence, *evidence]
    return replace(answer, text=text, evidence=evidence, gap_seconds=round(gap.seconds, 3))


def with_gap(text: Message, gap: Spans) -> Message:
    """A clause, with the time that was not observed added unless it was only a restart."""
    if gap.seconds < TOLD_GAP_SECONDS and not (gap.ends - gap.starts >= TOLD_PIECE_SECONDS).any():
        return text
    return Message.of("answer.with_gap", clause=text, gap=gap.seconds)


def why_unseen(
    scene: Scene, subject: Message, begins: float, gap: Spans, spans: Spans
) -> tuple[Reason, Message]:
    """Why a subject, whose record `begins` then, has this gap in these spans."""
    if gap.starts[0] < scene.history.kept_since:
        kept_since = moment_name(scene, scene.history.kept_since)
        return Reason.NOT_KEPT, Message.of("answer.not_kept.before", moment=kept_since)
    about = {"subject": subject, "when": during(scene, spans)}
    if gap.ends[-1] <= begins:
        why = Message.of("answer.not_observed.record_begins", at=at_moment(scene, begins), **about)
    elif gap.seconds >= spans.seconds:
        why = Message.of("answer.not_observed.all_of_it", **about)
    else:
        why = Message.of("answer.not_observed.part_of_it", gap=gap.seconds, **about)
    return Reason.NOT_OBSERVED, why


def too_much_unseen(
    reason: Reason, why: Message, range: tuple[float, float] | None, seen: Message | None = None
) -> CannotAnswer:
    """The refusal for a gap that is not small, with what was `seen` in the rest."""
    if seen:
        why = Message.of("answer.not_observed.as_far_as_seen", why=why, clause=seen)
    return CannotAnswer(reason, why, range)
