"""Splits a Wikipedia article's plain text into the parts that Matinee uses."""

import re
from dataclasses import dataclass

from providers.showtimes.text import words

HEADING = re.compile(r"^(={2,6})([^=\n].*?)\1$", re.MULTILINE)
PLOT = re.compile(r"plot( summary| synopsis)?|synopsis|premise|story(line)?|summary")
CRITICS = re.compile(r"critic(al|s'?) (responses?|reception|reactions?|reviews?)|reviews|critics")
RECEPTION = re.compile(r".*\breception\b.*")
NOT_OPINION = re.compile(r".*\b(box.office|accolades|awards|home media|viewership)\b.*")


@dataclass(frozen=True, slots=True)
class Section:
    headings: tuple[str, ...]  # Its own last, after those that it lies under.
    body: str


def split_article(extract: str) -> tuple[str, str, str]:
    """The lead, the plot, and what critics said."""
    lead, *parts = HEADING.split(extract)
    sections: list[Section] = []
    above: dict[int, str] = {}
    for marks, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        above = {level: name for level, name in above.items() if level < len(marks)}
        above[len(marks)] = heading.strip().lower()
        sections.append(Section(tuple(above.values()), body.strip()))
    opinions = [section for section in sections if not NOT_OPINION.fullmatch(section.headings[-1])]
    return words(lead), _under(PLOT, sections), _under(CRITICS, opinions) or _under(RECEPTION, opinions)


def _under(heading: re.Pattern[str], sections: list[Section]) -> str:
    return words("\n".join(s.body for s in sections if s.body and any(map(heading.fullmatch, s.headings))))
