"""Whether a name reads as an occasion's rather than a film's, by the noun at its head."""

import re

from engine.identity.titles import title_key


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# In front of a film's name, these say that the film is only talked about, or that the name is a programme's.
_INSTEAD_OF_A_FILM = _words("talk lecture masterclass workshop quiz discussion podcast shorts")
# Hardly any film's title has one of these at its head.
_SURE = _words(
    """trivia bingo lecture workshop masterclass seminar discussion podcast meetup networking showcase awards fest
    programme program screening screenings preview presents shorts cartoons films videos trailers episodes burlesque
    quiz disco unplugged fundraiser membership rental voucher certificate tba tbc"""
)
# Films have these too, so it takes a second word of the trade beside them.
_LIKELY = _words(
    """night evening club party class course session talk panel meeting meet social market fair tour pass prize
    competition ceremony festival launch live concert musical cabaret revue slam brunch drinks games block group
    final finale choice conversation intro introduction comedy music poetry project"""
)
_OF_THE_TRADE = (
    _words(
        """film films filmmaker filmmakers movie cinema short animation cartoon trailer vhs 16mm 35mm imax projection
    festival student member members industry annual general international research comedy jazz gospel music dj drag
    poetry craft swap drawing writing album board watch viewing birthday eve launch live concert cup"""
    )
    | _SURE
)
_DATED = _words("festival tour prize competition concert gala")  # With a year.
_SUBTITLED = _words("concert quartet orchestra quiz prize")  # Whatever follows the colon.
_PREPOSITION = re.compile(r" (?:of|at|with|for|from|to) ")
_NUMBERED = re.compile(r"(?: (?:\d+|[a-f]|[ivx]{2,}|one|two|three|\w+ edition|and \d+))+$")
_SAID_OUTRIGHT = re.compile(
    r"^(?:q and a|(?:a |in )?conversation) with |^\w+ (?!(?:to|we|they|you|i) )\w+ (?:live|in person)$"
    r"|^(?:an )?introduction to |^book (?:launch|signing)|\bthe musical$|\bconcert film$"
    r"|^(?:live )?(?:comedy|music|jazz|blues|soul|folk) at |^best of .*\b(?:fest\w*|20\d\d)"
    r"|^closed for |^block \w$|\bwork in progress$"
)


def is_an_occasion(name: str) -> bool:
    parts = re.split(": | - ", name)
    head, words = _head(parts[-1])
    dated = head in _DATED and any(re.fullmatch(r"20[2-9]\d", word) for word in words)
    if head in _SURE or dated or (head in _LIKELY and _has_another(head, words)):
        return True
    subtitled = len(parts) > 1 and _head(parts[0])[0] in _SUBTITLED
    return subtitled or any(_SAID_OUTRIGHT.search(title_key(one)) for one in (name, parts[-1]))


def calls_it_an_occasion(subtitle: str) -> bool:
    """As in "Tides: A Seaside Film Festival", where what looks like a strand says what the name in front is."""
    head, words = _head(subtitle)
    return words[:1] in (["a"], ["an"]) and head in ("festival", "showcase", "programme", "program", "lecture", "talk")


def replaces_the_film(strand: str) -> bool:
    """As "Library Talk" and "Shorts Block A" do, before a colon."""
    head, words = _head(strand)
    if head in ("course", "launch", "block", "panel"):
        return _has_another(head, words)
    return head in _INSTEAD_OF_A_FILM or words in (["live", "comedy"], ["live", "music"])


def _head(part: str) -> tuple[str, list[str]]:
    """The last word before any preposition or number, and all the words."""
    key = title_key(part)
    return _NUMBERED.sub("", _PREPOSITION.split(key)[0]).rpartition(" ")[2], key.split()


def _has_another(head: str, words: list[str]) -> bool:
    return any(word in _OF_THE_TRADE for word in words if word != head)
