"""Review scores, as an article or an operator's file words them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from engine.domain.film import Film

MAX_CHARACTERS = 20_000
SENTENCE_END = re.compile(r"""(?<![A-Z]\.)(?<!Mr\.)(?<!Dr\.)(?<=[.!?])["”]?\s+(?=["“A-Z])|\n+""")

_SCORE = re.compile(r"(\d{1,3}(?:[.,]\d+)?) ?(?:%|per ?cent|(?:/|out of) ?([1-9]\d{0,2}))")
_SITE = re.compile(r"(rotten ?tomatoes|tomatometer)|metacritic|metascore", re.IGNORECASE)
_PERCENTAGE = re.compile(r"(?<![\d.])(100|\d\d?) ?(?:%|per ?cent)")
_METASCORE = re.compile(r"(?<![\d.])(100|\d\d?)(?: ?(?:/|out of) ?100\b|%)|score of (100|\d\d?)\b(?![.,]\d| ?/| out)")
_NOT_CRITICS = re.compile(r"\b(?:audiences?|users?|filmgoers|soundtrack|album|video game)\b", re.IGNORECASE)


# How an article sums up the reviews, and the score that usually goes with those words. The first that fits counts.
_VERDICTS = {
    r"mixed[ -](?:to|and)[ -]positive": 0.62,
    r"mixed[ -](?:to|and)[ -]negative": 0.4,
    r"mixed(?: or average)? (?:\w+ )?(?:reviews|reception|responses?)": 0.5,
    r"(?:negative|unfavou?rable|poor) (?:\w+ )?(?:reviews|reception|responses?)|\bpanned": 0.28,
    r"(?:critical|universal|widespread) acclaim|(?:critically|universally|widely) acclaimed|acclaim from critics": 0.9,
    r"(?:positive|favou?rable) (?:\w+ )?(?:reviews|reception|responses?)|well[ -]received": 0.76,
}
_VERDICT = re.compile(
    r"\b(?:received|receiving|garnered|garnering|earned|earning|met with|opened to|released to|premiered to|was)"
    r"(?: \w+ly| a| an| with| met| widespread| universal)* (?:" + "|".join(f"({words})" for words in _VERDICTS) + ")"
)


def share_of(figure: str) -> float | None:
    """From 0 to 1: "93% on Rotten Tomatoes" gives 0.93, and "3.5/5" gives 0.7."""
    found = _SCORE.search(figure)
    share = float(found[1].replace(",", ".")) / int(found[2] or 100) if found else None
    return share if share is not None and share <= 1 else None


def mean_share(figures: Iterable[str]) -> float | None:
    shares = [share for share in map(share_of, figures) if share is not None]
    return round(fmean(shares), 3) if shares else None


def figures_in(text: str) -> tuple[str, ...]:
    """The first score of critics that a text gives for each of the two aggregators."""
    figures: dict[bool, str] = {}
    for sentence in SENTENCE_END.split(text[:MAX_CHARACTERS]):
        sites = list(_SITE.finditer(sentence))
        scores = [(score, True) for score in _PERCENTAGE.finditer(sentence)]
        scores += [(score, False) for score in _METASCORE.finditer(sentence)]
        for score, is_tomatoes in sorted(scores, key=lambda pair: pair[0].start()) if sites else ():
            nearest = min(sites, key=lambda site: abs(site.start() - score.start()))
            # Only Metacritic marks out of 100, while a percentage may be either site's.
            site = nearest if "%" in sentence[score.start() : score.end() + 1] or is_tomatoes else None
            named = any(bool(one[1]) is is_tomatoes for one in ([site] if site else sites))
            if named and not _NOT_CRITICS.search(sentence, max(0, score.start() - 40), score.end() + 20):
                number = score[score.lastindex or 1]
                figure = f"{number}% on Rotten Tomatoes" if is_tomatoes else f"{number}/100 on Metacritic"
                figures.setdefault(is_tomatoes, figure)
    return tuple(figures.values())


def score_in_words(text: str) -> float | None:
    """From the first verdict of the kind "received mixed reviews"."""
    found = _VERDICT.search(text[:MAX_CHARACTERS].lower())
    return list(_VERDICTS.values())[found.lastindex - 1] if found and found.lastindex else None


def with_review_figures(film: Film) -> Film:
    """A film with no figures or score of its own takes those of its article."""
    figures = film.review_figures or figures_in(film.reception)
    scores = (film.review_score, mean_share(figures), score_in_words(f"{film.lead}\n{film.reception}"))
    return replace(film, review_figures=figures, review_score=next((s for s in scores if s is not None), None))
