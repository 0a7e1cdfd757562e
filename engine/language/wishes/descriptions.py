"""Read how a film or showing is described, and whether that is wanted, refused, allowed again or asked about."""

from dataclasses import replace

from engine.domain.mood import Aim
from engine.domain.request import Wishes
from engine.fingerprint.merits import merits_asked
from engine.fingerprint.shipped import load_shipped
from engine.fingerprint.wishes.phrases import read_phrase
from engine.language.draft import Draft, combined
from engine.language.roles import is_negated, role_chances, role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, POSSIBLE
from engine.language.tokens.english import is_common, is_english, word_set
from engine.language.tokens.message import MAX_HITS, Message, Span, both_ends, ending, phrase
from engine.language.wishes.lexicon import FILLERS, LEXICON, SENSITIVE, Meaning
from engine.text.negations import NEGATION_REACH, NEGATIONS

Term = tuple[int, int, Meaning]

_LEADS_TO_A_SUBJECT = word_set("about set where involving based")  # "About a comedy club" asks for no comedy.
_ALTERNATIVE = word_set("or and nor / ,")
_NAMED_GENRE, _OTHER_WORDS = 0.02, 0.6  # How sure the tagger must be that they describe a film.
_IN_DOUBT = 0.4  # Both wanting and refusing are at least this likely.
_MOST_WORDS = 12
_GADGET_DIED = phrase(r"(?:phone|battery|laptop|computer|car|tv|telly|wifi|boiler|plant)s? (?:\w+ )?(?:died|dead)")
_ASKING = r"(?:something|anything|nothing|an? film|(?:i|we) (?:dont )?(?:want|need) to|fancy|please dont)"
_ASKING += r"(?: (?:to|with|thats|that))?"
_ASKS_FOR, _LED_TO = phrase(_ASKING), ending(_ASKING)
_DENYING_CLAUSE = phrase(
    r"(?:where|in which|and|but|if) (?:nobody|no ?one|no 1)"
    r"|(?:where|in which) (?P<subject>(?:[a-z]+ ){1,3})(?:doesnt|dont|does not|do not|never|wont|isnt|arent)"
)
_TURNS = NEGATIONS | word_set("but near please because so as would is")
_JOINS = word_set("and or with but of")


def read_descriptions(message: Message, draft: Draft) -> None:
    described: list[tuple[Role, Meaning, bool]] = []
    for start, end, terms in both_ends(_phrases(message), 4 * MAX_HITS):
        chances = role_chances(message, Kind.DESCRIPTION, start, end)
        if message.tags.peak(Kind.DESCRIPTION, start, end) < POSSIBLE and (lead := message.follows(start, _LED_TO)):
            chances = dict.fromkeys(chances, 0.0) | {
                Role.REFUSED if NEGATIONS.intersection(lead.text.split()) else Role.WANTED: 1.0
            }
        is_in_doubt = min(chances[Role.WANTED], chances[Role.REFUSED]) >= _IN_DOUBT
        is_denied = message.words[start - 1] in NEGATIONS and (
            is_in_doubt or message.tags.best[start - 1] is Kind.DESCRIPTION  # The tagger cut the phrase after "not".
        )
        role = Role.REFUSED if is_denied else max(chances, key=chances.__getitem__)
        if (role is Role.MENTIONED and not draft.is_question) or (not terms and _is_gibberish(message, start, end)):
            continue
        message.take(start, end)
        if draft.is_question:
            draft.asked_phrases += [message.typed(start, end)] * (role is not Role.MENTIONED)
            draft.wishes += [Wishes(formats=meaning.want.formats) for *_, meaning in terms]
        elif role is Role.WANTED and (clause := _denying_clause(message, start, end)):
            draft.wishes.append(Wishes(no_described=frozenset({_what_is_denied(message, clause, end)})))
            if _content(message, start, clause.start):
                before = [term for term in terms if term[1] <= clause.start]
                described.append((role, _meaning(message, start, clause.start, before), False))
        elif is_in_doubt and not is_denied:
            draft.unsure.append(message.typed(start, end))
        else:
            described.append((role, _meaning(message, start, end, terms), is_negated(message, start)))
    wanted = combined([meaning.want for role, meaning, _ in described if role in (Role.WANTED, Role.ASKED)])
    for role, meaning, negated in described:
        avoid = meaning.avoid
        if avoid.no_described:  # "A horror, but not too scary"
            avoid = replace(avoid, no_genres=avoid.no_genres - wanted.genres)
        draft.add(role, meaning.want, avoid, negated=negated)
        if meaning.aim and role is not Role.ALLOWED:
            draft.aim = draft.aim or (Aim.LIFT if role is Role.REFUSED else meaning.aim)


def _denying_clause(message: Message, start: int, end: int) -> Span | None:
    """Up to its denial: "a romance where nobody gets ill" wants one thing, and refuses another."""
    clauses = (message.precedes(at, _DENYING_CLAUSE) for at in range(max(1, start - 2), end))
    return next((clause for clause in clauses if clause and start <= clause.end < end), None)


def _what_is_denied(message: Message, clause: Span, end: int) -> str:
    subject = clause["subject"].strip() or "someone"
    return f"{subject} {message.quoted(clause.end, min(end, clause.end + _MOST_WORDS))}"


def _is_gibberish(message: Message, start: int, end: int) -> bool:
    """A whole message of words that are neither English nor said of any film that we know, as "Ghibli" is."""
    words = message.words[start:end]
    if start > 1 or end < len(message.words) - 1 or any(map(is_english, words)) or read_phrase(" ".join(words)).entries:
        return False
    return not any(map(load_shipped().labelled.has_word, words))


def _phrases(message: Message) -> list[tuple[int, int, list[Term]]]:
    """The tagger's phrases, stretched over any term of the lexicon that they cut, and the terms that it missed."""
    terms: list[Term] = []
    for start, end, meaning in LEXICON.find(message):
        is_a_genre = meaning.want.genres and not meaning.says_more and not is_common(message.words[start])
        needed = (
            0 if meaning.want.formats else _NAMED_GENRE if is_a_genre else LIKELY if meaning.want.classic else POSSIBLE
        )
        is_felt = message.tags.peak(Kind.FEELING, start, end) >= LIKELY
        is_meant = not is_felt and message.tags.peak(Kind.DESCRIPTION, start, end) >= needed
        if is_meant and (not terms or start >= terms[-1][1]):
            terms.append((start, end, meaning))
    spans: list[tuple[int, int]] = []
    unread = _unread_wishes(message)
    for start, end in sorted([*message.free_phrases(Kind.DESCRIPTION), *unread, *(term[:2] for term in terms)]):
        start += end - start > 1 and message.words[start] in ("and", "or", "but")
        end -= end - start > 1 and message.words[end - 1] in _JOINS
        start -= (
            message.tags.best[start - 1] is Kind.NOTHING
            and message.is_capitalised(start)
            and _completes(message, start)
        )
        is_a_choice = (
            spans
            and message.words[spans[-1][1] : start] == ["or"]
            and role_of(message, Kind.DESCRIPTION, *spans[-1]) is Role.WANTED
        )
        is_hyphened = message.text[: message.spans[start][0]].endswith("-") and spans and start == spans[-1][1]
        if spans and (start < spans[-1][1] or is_a_choice or is_hyphened):
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    found = [(start, end, [term for term in terms if start <= term[0] < end]) for start, end in spans]
    return [
        (start, end, inside)
        for start, end, inside in found
        if inside
        or any(first < end and start < last for first, last in unread)
        or (_content(message, start, end) and message.tags.peak(Kind.DESCRIPTION, start, end) >= _OTHER_WORDS)
    ]


def _content(message: Message, start: int, end: int) -> set[int]:
    return {at for at in range(start, end) if message.words[at] not in FILLERS and message.words[at][0].isalpha()}


def _unread_wishes(message: Message) -> list[tuple[int, int]]:
    """A clause such as "something to make me think", where the tagger passed over or cut a theme's own words."""
    found, best = [], message.tags.best
    for hit in message.find(_ASKS_FOR):
        end = hit.end
        while not (message.is_break(end) or message.words[end] in _TURNS or end - hit.end >= _MOST_WORDS):
            end += 1
        tagged = [
            message.typed(first, last)
            for first, last in message.free_phrases(Kind.DESCRIPTION)
            if first < end and last > hit.end and message.tags.peak(Kind.DESCRIPTION, first, last) >= _OTHER_WORDS
        ]
        if (
            end > hit.end
            and Kind.CHILD not in best[hit.end : end]
            and len(tagged) < 2
            and _known(message.typed(hit.end, end)) > sum(map(_known, tagged))
        ):
            found.append((hit.end, end))
    return found


def _completes(message: Message, start: int) -> bool:
    """The word before is part of the name: "Studio Ghibli"."""
    return bool(_content(message, start - 1, start)) and message.typed(start - 1, start).istitle()


def _known(words: str) -> int:
    """How much of them names a theme or a merit."""
    merits, rest = merits_asked(words)
    return len(read_phrase(words).entries) + bool(merits) * (len(words.split()) - len(rest.split()))


def _meaning(message: Message, start: int, end: int, terms: list[Term]) -> Meaning:
    words = message.words
    subject = next((at for at in range(start, end) if words[at] in _LEADS_TO_A_SUBJECT), end)
    terms = [term for term in terms if term[0] < subject]
    others = _content(message, start, end).difference(*(range(first, last) for first, last, _ in terms))
    # "French" in "French resistance" is no language, nor "new" in "New York" a date.
    terms = [term for term in terms if term[1] not in others or term[2].want.genres or term[2].want.formats]
    meanings = [meaning for _, _, meaning in terms]
    wants, avoids = [meaning.want for meaning in meanings], [meaning.avoid for meaning in meanings]
    is_a_blend = sum(bool(want.genres) for want in wants) > 1 and _ALTERNATIVE.isdisjoint(words[start:end])
    if len(terms) == 1 and not (others or meanings[0].says_more) and NEGATIONS.intersection(words[start : terms[0][0]]):
        wants = avoids  # "Not in English" is the same, whether it is taken for a wish or a refusal.
    if others or is_a_blend:  # To refuse "cheesy horror" or "horror comedies" is not to refuse horror.
        avoids = [replace(avoid, no_genres=frozenset()) for avoid in avoids]
    if others or is_a_blend or any(meaning.says_more for meaning in meanings):
        for first, last, meaning in terms:
            if first == start and last < end and (meaning.want.formats or meaning.want.languages):
                start = last
        phrase = frozenset({message.quoted(start, min(end, start + _MOST_WORDS))})
        wants, avoids = [*wants, Wishes(described=phrase)], [*avoids, Wishes(no_described=phrase)]
    return Meaning(combined(wants), combined(avoids), next(filter(None, (each.aim for each in meanings)), None))


def read_lift(message: Message, draft: Draft) -> None:
    """ "Cheer me up" is a wish as well as an aim, if there is no other."""
    wishes = combined(draft.wishes)
    has_a_wish = wishes.described or wishes.genres or wishes.titles or wishes.people or wishes.like
    if draft.aim is Aim.LIFT and message.tags.has("lift") and not has_a_wish:
        draft.wishes.append(Wishes(described=frozenset({"uplifting"})))


def read_unchecked(message: Message, draft: Draft) -> None:
    """Wishes that no listing can answer are kept in the user's words, so that the reply can say so."""
    for start, end in both_ends(message.free_phrases(Kind.UNCHECKED), MAX_HITS):
        if _content(message, start, end) and message.tags.peak(Kind.UNCHECKED, start, end) >= _OTHER_WORDS:
            before = (at for at in range(max(1, start - NEGATION_REACH + 1), start) if message.is_free(at, start))
            start = next((at for at in before if message.words[at] in NEGATIONS), start)
            draft.wishes.append(Wishes(unchecked=(message.typed(start, min(end, start + _MOST_WORDS)),)))
            message.take(start, end)


def read_disclosures(message: Message, draft: Draft) -> None:
    disclosed = {name for name in SENSITIVE if message.tags.has(name)} - (
        {"death"} if message.has(_GADGET_DIED) else set()
    )
    draft.wishes += [Wishes(sensitive=SENSITIVE[name]) for name in disclosed]
