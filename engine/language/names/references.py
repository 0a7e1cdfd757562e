"""Read words that point at something already shown: "it", "the second one", "the 7:15", "the Dylan one"."""

import re
from dataclasses import replace

from engine.domain.cinema_day import HOUR
from engine.language.change import Intent, InView, Nudge, Reference, Stance
from engine.language.draft import Draft
from engine.language.names.film_remarks import MORE_OF_IT, Statement, read_statement
from engine.language.roles import role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tokens.english import FUNCTION_WORDS, WORD_LISTS, word_set
from engine.language.tokens.message import MAX_HITS, Message, both_ends
from engine.language.wishes.lexicon import REPLIES

_POSITIONS = {"first": 0, "top": 0, "second": 1, "middle": 1, "third": 2, "last": -1, "bottom": -1, "final": -1}
_POSITIONS |= {"former": 0, "latter": -1}
_PLURAL = word_set("those these them em they theyre both all any ones either neither none")
_OF_A_CINEMA = word_set("there cinema place venue theatre theater")
_POINTING = _PLURAL | _OF_A_CINEMA | word_set(WORD_LISTS["pointing"])
_CLOCK = re.compile(r"(\d\d?)(?:[:. ]?([0-5]\d)|(?= [ap]m| o ?clock))\b")
_ONE_AS_A_FIGURE = re.compile(r"(?<!number)(?<!option)(?<!pick)(?<!film)(?<!no)(?<!and)(?<!or)(?<=[a-z]) 1$")
_BARE_POSITIONS = word_set("1 2 3 first second third")
_LEADS_ON = word_set("the at with about by")
_ENDS_A_FIGURE = word_set("am pm d dx mm")
_ENDS_A_DATE = word_set("st nd rd th")
_FORMAT = re.compile(r"\b\d+ (?:d|dx|mm)\b")
_WISHES = frozenset({Kind.TITLE, Kind.DESCRIPTION, Kind.PERSON})
_PICKS = 3
# A verdict that is not plainly the writer's own is not stored, but the film is not wanted again either.
_STANCES = {Role.WANTED: Stance.WANTED, Role.ASKED: Stance.ASKED, Role.LIKE: Stance.LIKE} | dict.fromkeys(
    (Role.REFUSED, Role.SEEN, Role.JUDGED), Stance.REFUSED
)


def read_references(message: Message, draft: Draft, in_view: InView) -> None:
    statement: Statement | None = None
    for start, end in both_ends(_phrases(message, draft), MAX_HITS):
        reference, role = _pointed_at(message, start, end), role_of(message, Kind.REFERENCE, start, end)
        if role is Role.REFUSED and message.plain(start, end).rstrip(" .123") == "no" and draft.intent is Intent.CHOOSE:
            role = Role.WANTED  # "No. 1"
        for hit in message.find(MORE_OF_IT) if role is Role.LIKE and reference.words else ():
            if hit.start <= start < hit.end and FUNCTION_WORDS.issuperset(message.words[hit.end : end]):
                reference, start, end = Reference(), hit.start, hit.end  # "Along those lines" describes no film.
        if reference.start is not None and message.words[start][0].isdigit() and end - start < 3:
            continue  # "2pm" is a time, and "the 2pm" a showing.
        is_a_pronoun = replace(reference, is_plural=False) == Reference()
        if (
            is_a_pronoun
            and (draft.titles or draft.references)
            and not (draft.intent is Intent.COMPARE and draft.titles)
        ):
            continue  # It stands for what this message has named.
        is_told_of = role in (Role.SEEN, Role.JUDGED)
        if is_told_of and message.words[start] in ("none", "neither"):  # "I've seen none of those"
            continue
        statement = read_statement(message, start, end, statement) if is_told_of else None
        if statement:
            draft.references.append(replace(reference, stance=Stance.SEEN, stars=statement.stars))
        elif role is Role.REFUSED and reference == Reference(is_plural=True):  # "Not those"
            if not any(map(message.tags.has, ("later", "earlier", "closer", "shorter"))):
                draft.nudges.add(Nudge.MORE)
        elif role in _STANCES:
            draft.references.append(replace(reference, stance=_STANCES[role]))
        else:
            continue
        if in_view.may_be_nothing and role in (Role.WANTED, Role.ASKED) and _asks_by_itself(reference, message, end):
            for kind in (Kind.TIME, Kind.DESCRIPTION):
                message.tags = message.tags.also_read_as(kind, start, end)
        else:
            message.take(start, end)
    if not (draft.references or draft.titles) and draft.intent is Intent.RECOMMEND:
        _read_likeness(message, draft)


def _read_likeness(message: Message, draft: Draft) -> None:
    """ "Anything similar?" is about the film in view, and "a comedy or something like that" is not."""
    hit = next((hit for hit in message.find(MORE_OF_IT) if hit.text != "same again"), None)
    if hit and _WISHES.isdisjoint([*message.tags.best[: hit.start], *message.tags.best[hit.end :]]):
        draft.references.append(Reference(Stance.LIKE))
        message.take(hit.start, hit.end)


def _asks_by_itself(reference: Reference, message: Message, end: int) -> bool:
    """With nothing to point at, "the 7:15", "the 2nd" and "the horror one" are a time, a day and a wish."""
    return bool(reference.words) or reference.start is not None or message.words[end - 1] in _ENDS_A_DATE


def _phrases(message: Message, draft: Draft) -> list[tuple[int, int]]:
    """The tagger's, joined where one runs on into the next: "the one at", "5:50". A pick may be a bare number."""
    found: list[tuple[int, int]] = []
    for start, end in message.tags.phrases(Kind.REFERENCE):
        start -= message.words[start] in _ENDS_A_FIGURE and message.words[start - 1][0].isdigit()
        if found and start - found[-1][1] < 2 and message.words[found[-1][1] - 1] in _LEADS_ON:
            start = found.pop()[0]
        while message.words[end] in _ENDS_A_FIGURE and message.words[end - 1][0].isdigit():
            end += 1
        found.append((start, end))
    if not found and draft.intent in (Intent.CHOOSE, Intent.ASK) and not draft.titles:
        found = [(at, at + 1) for at in range(1, len(message.words) - 1) if _is_a_bare_position(message, at)]
    trimmed = ((start, end - (message.words[end - 1] in _LEADS_ON)) for start, end in found)
    return [(start, end) for start, end in trimmed if start < end and message.is_free(start, end)]


def _is_a_bare_position(message: Message, at: int) -> bool:
    """ "2 please", "go with 2" and "and second?", but not "the trailer first"."""
    word, before = message.words[at], message.words[at - 1]
    if word not in _BARE_POSITIONS or message.tags.best[at] is not Kind.NOTHING:
        return False
    opens = at == 1 or (at == 2 and (before,) in REPLIES)
    return opens or (message.ends_clause(at + 1) and (word.isdigit() or before in FUNCTION_WORDS or at == 2))


def _pointed_at(message: Message, start: int, end: int) -> Reference:
    words, text = message.words[start:end], _ONE_AS_A_FIGURE.sub("", message.plain(start, end))
    if named := _FORMAT.search(text):  # "The 3D one" is not the third.
        return Reference(words=named[0].replace(" ", ""))
    counts_them = len(words) > 1 and words[-2] in ("the", "these", "those", "all") and words[-1] in ("2", "3")
    positions = [_POSITIONS[word] for word in words if word in _POSITIONS]
    figures = [int(word) for word in re.findall(r"\d+", re.sub(r"(?<=number )one|(?<=option )one", "1", text))]
    minutes = None
    if clock := _CLOCK.search(text):
        minutes = int(clock[1]) * HOUR + int(clock[2] or 0)
    elif figures and max(figures) > _PICKS:  # "The 8", "the half 7"
        minutes = figures[0] * HOUR + HOUR // 2 * ("half" in words)
    elif figures and len(positions) == 1 and not {"and", "or"}.intersection(words):  # "The last two"
        positions = [*range(figures[0])] if positions[0] == 0 else [*range(-figures[0], 0)]
    elif _PLURAL.isdisjoint(words) and "other" not in words and not counts_them:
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
        is_plural=counts_them
        or not _PLURAL.isdisjoint(words)
        or len(positions) > 1
        or (bool(figures) and "other" in words),
        is_cinema=not _OF_A_CINEMA.isdisjoint(words),
    )
