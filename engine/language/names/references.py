"""Read words that point at something already shown: "it", "the second one", "the 7:15", "the Dylan one"."""

import re
from dataclasses import replace

from engine.domain.cinema_day import HOUR
from engine.language.change import Intent, Nudge, Reference, Stance
from engine.language.draft import Draft
from engine.language.names.film_remarks import Statement, read_statement
from engine.language.roles import role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tokens.english import WORD_LISTS, word_set
from engine.language.tokens.message import MAX_HITS, Message, both_ends

_POSITIONS = {"first": 0, "top": 0, "second": 1, "middle": 1, "third": 2, "last": -1, "bottom": -1, "final": -1}
_POSITIONS |= {"former": 0, "latter": -1}
_PLURAL = word_set("those these them they theyre both all ones either neither none")
_OF_A_CINEMA = word_set("there cinema place venue theatre theater")
_POINTING = _PLURAL | _OF_A_CINEMA | word_set(WORD_LISTS["pointing"])
_CLOCK = re.compile(r"(\d\d?)(?:[:. ]?([0-5]\d)|(?= [ap]m| o ?clock))\b")
_PICKS = 3
# A verdict that is not plainly the writer's own is not stored, but the film is not wanted again either.
_STANCES = {Role.WANTED: Stance.WANTED, Role.ASKED: Stance.ASKED, Role.LIKE: Stance.LIKE} | dict.fromkeys(
    (Role.REFUSED, Role.SEEN, Role.JUDGED), Stance.REFUSED
)


def read_references(message: Message, draft: Draft) -> None:
    statement: Statement | None = None
    for start, end in both_ends(message.tags.phrases(Kind.REFERENCE), MAX_HITS):
        if not message.is_free(start, end):
            continue
        reference, role = _pointed_at(message, start, end), role_of(message, Kind.REFERENCE, start, end)
        if reference.start is not None and message.words[start][0].isdigit() and end - start < 3:
            continue  # "2pm" is a time, and "the 2pm" a showing.
        is_a_pronoun = replace(reference, is_plural=False) == Reference()
        if (
            is_a_pronoun
            and (draft.titles or draft.references)
            and not (draft.intent is Intent.COMPARE and draft.titles)
        ):
            continue  # It stands for what this message has named.
        statement = read_statement(message, start, end, statement) if role in (Role.SEEN, Role.JUDGED) else None
        if statement:
            draft.references.append(replace(reference, stance=Stance.SEEN, stars=statement.stars))
        elif role is Role.REFUSED and reference == Reference(is_plural=True):  # "Not those"
            if not any(map(message.tags.has, ("later", "earlier", "closer", "shorter"))):
                draft.nudges.add(Nudge.MORE)
        elif role in _STANCES:
            draft.references.append(replace(reference, stance=_STANCES[role]))
        else:
            continue
        message.take(start, end)


def _pointed_at(message: Message, start: int, end: int) -> Reference:
    words, text = message.words[start:end], message.plain(start, end)
    positions = [_POSITIONS[word] for word in words if word in _POSITIONS]
    figures = [int(word) for word in re.findall(r"\d+", re.sub(r"(?<=number )one|(?<=option )one", "1", text))]
    minutes = None
    if clock := _CLOCK.search(text):
        minutes = int(clock[1]) * HOUR + int(clock[2] or 0)
    elif figures and max(figures) > _PICKS:  # "The 8", "the half 7"
        minutes = figures[0] * HOUR + HOUR // 2 * ("half" in words)
    elif figures and len(positions) == 1 and not {"and", "or"}.intersection(words):  # "The last two"
        positions = [*range(figures[0])] if positions[0] == 0 else [*range(-figures[0], 0)]
    elif _PLURAL.isdisjoint(words) and "other" not in words and words[-2:] not in (["the", "2"], ["the", "3"]):
        positions += [figure - 1 for figure in figures if figure]
    telling = [
        message.typed(at, at + 1)
        for at, word in enumerate(words, start)
        if word[0].isalpha() and word not in _POINTING and word not in _POSITIONS and word != "half"
    ]
    return Reference(
        positions=tuple(positions),
        start=None if minutes is None else minutes % (12 * HOUR),
        words=" ".join(telling),
        is_plural=not _PLURAL.isdisjoint(words) or len(positions) > 1 or (bool(figures) and "other" in words),
        is_cinema=not _OF_A_CINEMA.isdisjoint(words),
    )
