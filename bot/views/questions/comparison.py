"""Which of some films is the shorter, the closer, the funnier or the better."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.messages.reply import Reply
from bot.views.picks.answer import to_five_minutes
from bot.views.picks.content import LITTLE_KNOWN
from bot.views.questions.subject import Subject
from bot.views.wording import MY_PICKS, footnotes, in_rows, length, press, say, text, trip, when
from engine.domain.answer import Recommendation
from engine.fingerprint.themes import Facet
from engine.fingerprint.wording import listed
from engine.identity.years import stated_year
from engine.language.change import Question, Topic
from engine.reception.wording import reviews_in_a_word

FAINT_DEGREE, CLOSE_DEGREES = 0.3, 0.05
RUNNERS_UP = 2
COMMON = {
    "Shorter": Question((Topic.LENGTH,)),
    "Closer": Question((Topic.DISTANCE,)),
    "Better": Question((Topic.QUALITY,)),
    "Funnier": Question((Topic.CONTENT,), ("funny",)),
    "Gentler": Question((Topic.CONTENT,), ("gentle",)),
    "Your pick": Question((Topic.YOUR_PICK,)),
}
BY_WHAT = say("Which is…", buttons=[*in_rows([press(label, "compare", label) for label in COMMON], 3), [MY_PICKS]])
_SUPERLATIVES = {
    "funny": "funniest", "silly": "silliest", "witty": "wittiest", "scary": "scariest", "sexy": "sexiest",
    "quirky": "quirkiest", "gritty": "grittiest", "sad": "saddest", "dark": "darkest", "bleak": "bleakest",
    "warm": "warmest", "gentle": "gentlest", "light": "lightest", "slow": "slowest", "tense": "tensest",
}  # fmt: skip
_MORE_OF = {
    Facet.TONE: "is the {} {}",
    Facet.KIND: "is the {} like {}",
    Facet.SUBJECT: "is the {} about {}",
    Facet.SETTING: "is the {} likely to be set {}",
    Facet.WARNING: "has the {} {}",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    html: str
    winner: Subject | None = None


@dataclass(frozen=True, slots=True)
class _Measure:
    what: str
    of: Callable[[Subject], tuple[float, str] | None]  # A value, and how it is shown. None if it is not known.
    least: str  # "Is the shortest"
    most: str


def compare(subjects: Sequence[Subject], topic: Topic, question: Question, now: datetime) -> Verdict | None:
    """None for what has no more and less, such as a director."""
    if topic is Topic.CONTENT and all(one.degrees for one in subjects):
        return _by_degree(subjects)
    if topic is Topic.YOUR_PICK:
        return _own_pick(subjects)
    if topic is Topic.QUALITY and sum(one.film.review_score is not None for one in subjects) < 2:
        guess = _ranked(subjects, _measures(now)[Topic.FOR_ME], most=True)
        return Verdict(f"I don't have the reviews to compare them by. {guess.html}", guess.winner)
    measure = _measures(now).get(topic)
    most = question.wants_most or topic in (Topic.QUALITY, Topic.FOR_ME)
    return _ranked(subjects, measure, most=most) if measure else None


def reply(verdicts: Sequence[Verdict], small_print: Recommendation, *, picks: bool) -> Reply:
    winners = {each.winner.film.id: each.winner for each in verdicts if each.winner}
    cards = [press(f"Open {one.film.title}", "pick", one.showing.id) for one in winners.values() if one.showing]
    return say(
        *(each.html for each in verdicts),
        footnotes(small_print.notes, small_print.credits),
        buttons=[cards, [MY_PICKS if picks else None]],
    )


def _measures(now: datetime) -> dict[Topic, _Measure]:
    def rated(one: Subject) -> tuple[float, str] | None:
        return (one.certificate.minimum_age, text(one.certificate.label)) if one.certificate else None

    def reviewed(one: Subject) -> tuple[float, str] | None:
        score = one.film.review_score
        return None if score is None else (score, text(listed(one.film.review_figures)) or reviews_in_a_word(score))

    def away(one: Subject) -> tuple[float, str] | None:
        return (one.pick.travel_minutes, trip(one.pick.travel_minutes, one.pick.mode)) if one.pick else None

    def ends(one: Subject) -> tuple[float, str] | None:
        return (
            (to_five_minutes(one.ends).timestamp(), f"about {when(to_five_minutes(one.ends), now)}")
            if one.ends
            else None
        )

    def starts(one: Subject) -> tuple[float, str] | None:
        return (one.showing.starts.timestamp(), when(one.showing.starts, now)) if one.showing else None

    def long(one: Subject) -> tuple[float, str] | None:
        return (one.minutes, length(one.minutes) or "") if one.minutes else None

    def made(one: Subject) -> tuple[float, str] | None:
        return (year, str(year)) if (year := stated_year(one.film)) else None

    def predicted(one: Subject) -> tuple[float, str] | None:
        return (round(one.rating[0], 1), f"a predicted {one.rating[0]:.1f}") if one.rating else None

    certificate = _Measure("certificate", rated, "has the mildest certificate", "has the strictest certificate")
    return {
        Topic.LENGTH: _Measure("length", long, "is the shortest", "is the longest"),
        Topic.DISTANCE: _Measure("trip", away, "is the closest", "is the furthest"),
        Topic.START: _Measure("start", starts, "starts first", "starts last"),
        Topic.ENDS: _Measure("end", ends, "ends first", "ends last"),
        Topic.YEAR: _Measure("year", made, "is the oldest", "is the newest"),
        Topic.QUALITY: _Measure("review score", reviewed, "", "has the best reviews"),
        Topic.FOR_ME: _Measure("prediction", predicted, "", "is my best bet"),
        Topic.CERTIFICATE: certificate,
        Topic.AGE: certificate,
    }


def _ranked(subjects: Sequence[Subject], measure: _Measure, *, most: bool) -> Verdict:
    known = [(*value, one) for one in subjects if (value := measure.of(one))]
    known.sort(key=lambda each: -each[0] if most else each[0])
    missing = listed([one.name for one in subjects if not measure.of(one)])
    gap = f" I have no {measure.what} for {missing}." if missing else ""
    if len(known) < 2:
        return Verdict("I can't compare them." + "".join(f" {one.name}: {shown}." for _, shown, one in known) + gap)
    level = [one for value, _, one in known if value == known[0][0]]
    rest = listed([f"{shown} for {one.name}" for _, shown, one in known[len(level) :][:RUNNERS_UP]])
    figures = f"{known[0][1]}{f', against {rest}' if rest else ''}.{gap}"
    if len(level) > 1:
        best = _likeliest(level)
        return Verdict(f"{listed([one.name for one in level])} are level: {figures} I'd go for {best.name}.", best)
    return Verdict(f"{level[0].name} {measure.most if most else measure.least}: {figures}", level[0])


def _by_degree(subjects: Sequence[Subject]) -> Verdict:
    asked = subjects[0].degrees[0]
    ranked = sorted(subjects, key=lambda one: one.degrees[0].value, reverse=not asked.wants_less)
    best, second = (one.degrees[0].value for one in ranked[:2])
    how, theme = "least" if asked.wants_less else "most", next(iter(asked.themes), None)
    said = _MORE_OF[theme.facet].format(how, theme.name) if theme else f"fits “{text(asked.words)}” {how}"
    if theme and theme.name in _SUPERLATIVES and not asked.wants_less:
        said = f"is the {_SUPERLATIVES[theme.name]}"
    rough = " I know little of them, though." if any(one.fingerprint.basis in LITTLE_KNOWN for one in subjects) else ""
    if max(one.degrees[0].value for one in subjects) < FAINT_DEGREE:
        return Verdict(
            f"As far as I can tell, that hardly fits any of them. If one, {ranked[0].name} {said}.{rough}", ranked[0]
        )
    close = f", with {ranked[1].name} close behind" if abs(best - second) < CLOSE_DEGREES else ""
    return Verdict(f"I'd say {ranked[0].name} {said}{close}.{rough}", ranked[0])


def _likeliest(subjects: Sequence[Subject]) -> Subject:
    """By the score of the picks, which weighs the wishes and the trip too; failing that, by the prediction."""
    if all(one.pick for one in subjects):
        return max(subjects, key=lambda one: one.pick.score if one.pick else 0)
    return max(subjects, key=lambda one: one.rating or (0, 0))


def _own_pick(subjects: Sequence[Subject]) -> Verdict:
    best = _likeliest(subjects)
    return Verdict(" ".join([f"I'd pick {best.name}.", *best.reasons[:1], best.expectation("it")]).strip(), best)
