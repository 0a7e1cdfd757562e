"""Read where someone is. Places stay as typed, for a geocoder to resolve."""

from engine.fingerprint.wishes.phrases import read_phrase
from engine.language.draft import Draft
from engine.language.names.vocabulary import Vocabulary
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import POSSIBLE
from engine.language.tokens.english import FUNCTION_WORDS, WORD_LISTS, is_english, is_everyday, word_set
from engine.language.tokens.message import MAX_HITS, Lexicon, Message, both_ends, phrase
from engine.language.wishes.lexicon import LEXICON

_EXACT = phrase(
    r"(?:- )?\d\d?\.\d{2,}(?= ,? ?(?:- )?\d{1,3}\.\d{2})(?<!\.[03]0)(?<!\.[14]5) (?:, )?(?:- )?\d{1,3}\.\d{2,}"
    r"|(?:- )?(?:2[5-9]|[3-8]\d)\.\d+ (?:, )?(?:- )?\d{1,3}\.\d+|(?:- )?\d\d?\.\d+ (?:, )?- \d{1,3}\.\d{3,}"
    r"|[a-z]{1,2}\d[a-z\d]? \d (?![ap]m)[a-z]{2}|[a-z]{1,2}\d[a-z\d]?\d[a-z]{2}|(?:[ensw]|nw|se|sw|ec|wc)\d[a-z\d]?"
)
_SAVED = Lexicon(
    {
        r"(?:(?:near|nearer|close to|closer to|around|from|of) )?(?:home|(?:my|our) (?:house|flat|place)|mine)": "home",
        r"(?:(?:near|nearer|close to|closer to|around|from|of) )?(?:my |the )?(?:work|office|workplace)": "work",
    }
)
_OLD_OR_NEW = phrase(r"(?:old|new) (?!new )[a-z]+")
_LEAD_IN = phrase(r"(?:near|in|from|around|of)(?= [a-z]{4})")
_KINDS = word_set(WORD_LISTS["place-parts"])
_NAMES_NO_PLACE = FUNCTION_WORDS | word_set(WORD_LISTS["no-place"])
_TOO_BROAD = word_set("home work london")  # A name said later is where to look.
_MOST_WORDS = 8
_ODDS_OF_A_STRANGE_NAME = 0.6


def read_exact_place(message: Message, draft: Draft) -> None:
    """Coordinates and postcodes, before their figures can be read as times."""
    for hit in message.take_all(_EXACT):
        if draft.place and message.tags.role(Kind.PLACE, hit.start, hit.end) is Role.COMPANIONS:
            draft.other_place = message.typed(hit.start, hit.end)
        draft.place = draft.place or message.typed(hit.start, hit.end)


def read_places(message: Message, vocabulary: Vocabulary, draft: Draft) -> None:
    tags = message.tags
    for hit, saved in _SAVED.find(message):
        is_led_to = hit.text.startswith(("near", "close", "around")) or (
            hit.text.startswith(("from", "of"))
            and tags.best[hit.end - 1] is not Kind.FEELING
            and message.words[hit.start - 1] not in ("work", "home", "back", "out")
        )
        is_tagged = tags.best[hit.end - 1] is Kind.PLACE and message.words[hit.end] != "until"
        if is_led_to or is_tagged or len(message.words) == hit.end - hit.start + 2:
            _add(message, hit.start, hit.end, saved, draft)
    named = message.free_phrases(Kind.PLACE) or [*_unheard_of(message), *_bare_districts(message, vocabulary)]
    spans = both_ends(sorted({*named, *_street_names(message)}), MAX_HITS)
    for start, end in sorted(spans, key=lambda span: -_chance_of_the_origin(message, vocabulary, *span)):
        while message.words[start - 1] in _KINDS and not message.taken[start - 1]:
            start -= 1
        while not message.is_break(end) and (
            message.words[end] in _KINDS or tags.chance(Kind.PLACE, end, end + 1) >= POSSIBLE > tags.begins[end]
        ):
            end += 1
        end -= end - start > 1 and not message.words[end - 1].strip("x") and message.words[start] != "kings"  # A kiss.
        is_named = any(word not in _NAMES_NO_PLACE and len(word) > 1 for word in message.words[start:end])
        if is_named and end - start <= _MOST_WORDS and message.is_free(start, end):
            _add(message, start, end, message.typed(start, end), draft)


def _chance_of_the_origin(message: Message, vocabulary: Vocabulary, start: int, end: int) -> float:
    """In "over from Toronto, staying in Camden", a word of the cinemas' addresses is the likelier."""
    chance = (
        message.tags.chance(Kind.PLACE, start, end) * message.tags.role_chances(Kind.PLACE, start, end)[Role.WANTED]
    )
    return chance * (1 if vocabulary.place_words.issuperset(message.words[start:end]) else _ODDS_OF_A_STRANGE_NAME)


def _unheard_of(message: Message) -> list[tuple[int, int]]:
    """After "near" or "in", a word that is no English and no wish is a place, whatever the tagger makes of it."""
    return [
        (hit.end, hit.end + 1)
        for hit in message.find(_LEAD_IN)
        if not (is_english(word := message.words[hit.end]) or word in LEXICON.named)
        and message.tags.best[hit.end] in (Kind.NOTHING, Kind.DESCRIPTION)
        and message.tags.best[hit.start] is Kind.NOTHING
        and (hit.text == "near" or message.tags.chance(Kind.PLACE, hit.end, hit.end + 1) >= POSSIBLE / 5)
    ]


def _bare_districts(message: Message, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """So is a word of the cinemas' addresses that fills a clause by itself: "Wimbledon tonight"."""
    return [
        (at, at + 1)
        for at, word in enumerate(message.words)
        if word in vocabulary.place_words
        and len(word) > 3
        and not (is_everyday(word) or message.taken[at] or word in LEXICON.named)
        if message.stands_alone(at, at + 1)
        and message.tags.best[at] is not Kind.FEELING
        and not read_phrase(word).entries
    ]


def _street_names(message: Message) -> list[tuple[int, int]]:
    """ "Old Town" and "New Cross" ask for no old or new film."""
    return [
        (hit.start, hit.end)
        for hit in message.find(_OLD_OR_NEW)
        if message.words[hit.end - 1] in _KINDS
        or (message.is_capitalised(hit.end - 1) and message.tags.best[hit.end - 1] is Kind.PLACE)
    ]


def _add(message: Message, start: int, end: int, place: str, draft: Draft) -> None:
    role = message.tags.role(Kind.PLACE, start, end)
    if role is Role.MENTIONED and message.tags.best[end - 1] is Kind.PLACE and place not in ("home", "work"):
        return
    if role is Role.COMPANIONS and Kind.PLACE in message.tags.best[start:end]:
        draft.other_place = draft.other_place or place
    elif (draft.place or "home").lower() in _TOO_BROAD:
        draft.place = place
    message.take(start, end)
