"""Which words are ordinary English, and so are probably not names or typing slips."""

from importlib.resources import files

from engine.text.negations import NEGATIONS

_COMMON, _EVERYDAY = 1500, 4000
_RANKS = {word: rank for rank, word in enumerate(files(__package__).joinpath("english.txt").read_text().split())}
# Chat, and British English, which the counted texts are short of.
_CHAT = """knackered shattered knackering gutted chuffed skint fussed peckish hungover hangover wrecked frazzled zonked
    shite naff grim rubbish miffed narked gloomy glum weepy teary mopey meh blah ugh urgh argh yay woo woohoo hmm erm
    umm ooh yikes phew oof eek lol lmao omg tbh idk imo pls plz thx cheers ta hiya heya howdy yo sup innit dunno gonna
    wanna gotta kinda sorta mate nan nana gran grandad missus hubby telly uni pub pint payday buzzing stoked fuming
    livid drained burnt jittery antsy restless grumpy cranky moody homesick heartbroken overwhelmed deflated ecstatic
    elated giddy gutting poorly sleepy dreading fancy flick drizzle drizzly chilly soggy fortnight whilst nope yep yup
    nah aye sunny rainy snowy muggy stormy tonic toning fright monkey sundae frisky weakened comely trailer treasure
    morons mourning moaning warming earning evenly wedded nighty clasp arrival companion oval cure vertigo casino
    stalker parasite inception persona posse jubilee queer bound blade sneakers walker playtime
    fr ngl icl ikr smh tbf bruv bruh fam lowkey cba idc deffo defo brill wuss wimp brighten sitter babysitter burnout
    monday tuesday wednesday thursday friday saturday sunday"""
_RANKS = dict.fromkeys(_CHAT.split(), _COMMON) | _RANKS
_ENDINGS = ("s", "es", "ed", "d", "ing", "ly")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set(
    """a an the and or but so if then than as of to for in on at by from with without near around about after before
    until till i im id ive ill me my we us our you your he she it its they them their his her this that thats these
    those there is are am was were be been do does did dont doesnt isnt not no can cant could would will should have has
    had what whats where when which who how why any some something anything nothing somewhere please pls plz just maybe
    want wants need needs fancy like see watch too also instead though tho now again because cos"""
)
NEGATIVE = f"(?:{'|'.join(sorted(NEGATIONS))}|avoid)"


def is_english(word: str) -> bool:
    return word in _RANKS or any(word.endswith(end) and word[: -len(end)] in _RANKS for end in _ENDINGS)


def is_everyday(word: str) -> bool:
    return _RANKS.get(word, _EVERYDAY) < _EVERYDAY or is_common(word)


def is_common(word: str) -> bool:
    return _RANKS.get(word, _COMMON) < _COMMON or word in FUNCTION_WORDS or word.isdigit()


def commonest() -> list[str]:
    return sorted(_RANKS, key=_RANKS.__getitem__)
