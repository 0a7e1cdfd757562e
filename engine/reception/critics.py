"""What critics praised and faulted in a film: its story, acting, direction and visuals."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib.resources import files

from engine.domain.film import Film
from engine.reception.awards import category_of, honours
from engine.reception.figures import MAX_CHARACTERS, SENTENCE_END
from engine.text.negations import NEGATION_REACH, NEGATIONS

SUMMARY_WEIGHT = 2.0  # "Critics praised the cast" speaks for many, where a quotation speaks for one.
NOMINATION_WEIGHT = 2.0
PRIOR_WEIGHT = 1.5  # Of no opinion. One quotation is not yet the critics' view.
WORDS_BEFORE, WORDS_AFTER = 4, 7  # How far from its subject a judgement may stand.

_WORDS = tomllib.loads(files(__package__).joinpath("critics.toml").read_text("utf-8"))
CRITERION_OF = {word: name for name, words in _WORDS["criteria"].items() for word in words.split()}
_CONTRAST = re.compile(r"[;:]|\b(?:but|while|whilst|whereas|although|though|however|yet|despite)\b")
_CONCESSION = re.compile(
    r"^\W*(?:while|although|though|despite)\b(.*?),(?= (?:the|its?|s?he|they|many|most|some|\w+s)\b)"
)
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_ON_RECEPTION = re.compile(r"critic|review|prais|acclaim")
_SUMMARY = re.compile(r"\b(?:critics|reviewers|reviews|consensus|acclaim\w*|widely|widespread|universally)\b")
# A criterion's word in another sense.
_OTHER_SENSE = re.compile(
    r"\b(?:commercial|office|financial) performance|\b(?:short|toy|true|love) story|\bart direction|\bsound effects"
    r"|(?:^|[,\"“] ?)writing\b|\bwriting(?:,|:| (?:for|in|that|of)\b)|\bdirected (?:at|towards?)\b|\bdirectors guild"
    r"|\b(?:acclaimed|talented) (?:director|actor|actress)\b"
)


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile("|".join(word.replace("*", r"[\w-]*") for word in words.split()))


_REPORTS, _JUDGEMENTS = (
    {1: _pattern(_WORDS[table]["praise"]), -1: _pattern(_WORDS[table]["fault"])} for table in ("reports", "judgements")
)


def critics_view(film: Film) -> Mapping[str, float]:
    """From -1 to 1, for each criterion that its reception or its nominations speak of, the strongest first."""
    return _view(film.lead[:MAX_CHARACTERS], film.reception[:MAX_CHARACTERS], honours(film))


def reviewers_view(film: Film) -> Mapping[str, float]:
    """The same, from its reception alone."""
    return _view(film.lead[:MAX_CHARACTERS], film.reception[:MAX_CHARACTERS], ())


@lru_cache(maxsize=2048)
def _view(lead: str, reception: str, awards: tuple[str, ...]) -> Mapping[str, float]:
    votes: dict[str, list[float]] = defaultdict(list)
    # Most of a lead tells what the film is, and who directed it.
    for sentence in (*filter(_ON_RECEPTION.search, SENTENCE_END.split(lead)), *SENTENCE_END.split(reception)):
        weight = SUMMARY_WEIGHT if _SUMMARY.search(sentence.lower()) else 1
        for name, sign in verdicts(sentence).items():
            votes[name].append(sign * weight)
    for award in awards:
        for name in verdicts(f"nominated for {category_of(award)}"):
            votes[name].append(NOMINATION_WEIGHT)
    views = {name: sum(its) / (sum(map(abs, its)) + PRIOR_WEIGHT) for name, its in votes.items()}
    return dict(sorted(views.items(), key=lambda item: -abs(item[1])))


def verdicts(sentence: str) -> dict[str, int]:
    """1 for each criterion that one sentence praises, and -1 for each that it faults."""
    text = _CONCESSION.sub(r"\1;", _OTHER_SENSE.sub(" ", sentence.lower()))
    sums: dict[str, int] = defaultdict(int)
    for clause in _CONTRAST.split(text):
        for name, sign in _judged(_WORD.findall(clause)):
            sums[name] += sign
    return {name: 1 if total > 0 else -1 for name, total in sums.items() if total}


def _judged(words: list[str]) -> Iterator[tuple[str, int]]:
    subjects = [(at, CRITERION_OF[word]) for at, word in enumerate(words) if word in CRITERION_OF]
    reports, judgements = (_signs(words, cues) if subjects else {} for cues in (_REPORTS, _JUDGEMENTS))
    for at, name in subjects:
        near = [other for other in judgements if -WORDS_BEFORE <= other - at <= WORDS_AFTER]
        # "The cast was praised" has its report after it, but one that comes before governs.
        governing = [other for other in reports if other < at][-1:] or [other for other in reports if other > at][:1]
        if near and not (governing and governing[0] < at < min(near)):
            yield name, judgements[min(near, key=lambda other: abs(other - at))]
        elif governing:
            yield name, reports[governing[0]]


def _signs(words: list[str], cues: Mapping[int, re.Pattern[str]]) -> dict[int, int]:
    """By position. A negation turns praise into a fault, but "not bad" is no praise."""
    signs = {}
    for at, word in enumerate(words):
        sign = next((sign for sign, pattern in cues.items() if pattern.fullmatch(word)), 0)
        before = words[max(0, at - NEGATION_REACH) : at]
        if sign and any(re.sub("['’]", "", other) in NEGATIONS for other in before) and "only" not in before:
            sign = -1 if sign > 0 else 0
        if sign:
            signs[at] = sign
    return signs
