"""The everyday words for genres, formats and languages. Earlier entries win, so compounds come first."""

from dataclasses import replace

from engine.domain.mood import Aim
from engine.domain.request import FOREIGN, Wishes
from engine.language.wishes.stance import Meaning


def _genres(want: str, avoid: str | None = None, *, cue: bool = False, aim: Aim | None = None) -> Meaning:
    refused = frozenset((want if avoid is None else avoid).split())
    return Meaning(Wishes(genres=frozenset(want.split())), Wishes(no_genres=refused), aim, needs_cue=cue)


def _hint(want: str, avoid: str) -> Meaning:
    return replace(_genres(want, avoid, cue=True), indirect=True)


def _format(name: str) -> Meaning:
    return Meaning(Wishes(formats=frozenset({name})), Wishes(no_formats=frozenset({name})))


def _languages(*names: str, cue: bool = False) -> Meaning:
    return Meaning(Wishes(languages=frozenset(names)), Wishes(no_languages=frozenset(names)), needs_cue=cue)


_NO_HORROR = Wishes(no_genres=frozenset({"horror"}))
_DRAMA = frozenset({"drama"})
_SAD = Meaning(Wishes(genres=_DRAMA), Wishes(no_genres=_DRAMA), Aim.MATCH, Aim.LIFT, needs_cue=True)
_DECADE = "(?:(?:19)?[2-9]0 s|(?:thir|for|fif|six|seven|eigh|nine)ties)"
_FILM = "(?= (?:films?|ones?|stuff|thing))"

GENRE_WORDS = {
    r"rom ?coms?|romantic comed(?:y|ies)|chick films?": _genres("romance comedy", "romance"),
    r"(?:dark|black) comed(?:y|ies)": _genres("comedy", ""),
    r"(?:period|costume|historical) (?:drama|piece)s?|historical": _genres("history"),
    r"(?:crime|legal|courtroom) dramas?|true crime|gangsters?|heists?|mafia|noir": _genres("crime"),
    r"war dramas?": _genres("war"),
    r"live action": Meaning(Wishes(no_genres=frozenset({"animation"}))),
    r"comed(?:y|ies)|comedic|funny|funnier|funniest|hilarious|humou?r(?:ous)?|witty|slapstick|satire|amusing|jokes|lols"
    r"|comic(?= films?| relief)|(?:makes? (?:me|us)|to) (?:giggle|chuckle)"
    r"|laugh out loud|(?:a |some )?(?:good |proper |few |bit of a )?(?:laughs|giggles?|chuckles?)"
    r"|a (?:good |proper |real |right |bit of a )?laugh|(?:makes? (?:me|us|her|him|them|you)|to"
    r"|wanna|can|will) laugh|(?:(?<=me )|(?<=us )|(?<=be ))laughing": _genres("comedy"),
    r"feel ?good|uplifting|heart ?warming|light ?hearted": _genres("comedy", "", aim=Aim.LIFT),
    r"light|lighter|fun|silly|daft|cheerful|cheery|happy|happier|upbeat|easy|easy ?going|wholesome"
    r"|cosy|cozy|comforting|gentle|gentler|calmer|cheerier|calm|calming|relaxing|chill|chilled"
    r"|soothing|mindless|brainless|fluffy|goofy": _genres("comedy", "", cue=True, aim=Aim.LIFT),
    r"horrors?|scary|scarier|scariest|spooky|creepy|slashers?|zombies?|werewol(?:f|ves)|vampires?|jump ?scares?"
    r"|ghost stor(?:y|ies)|a (?:good |proper )?(?:scare|fright)"
    r"|(?:(?:to|wanna) (?:be|get)|(?<=not )be|(?<=on )being|(?<=like )being) (?:properly |really )?"
    r"(?:scared|terrified|frightened|spooked)|makes? (?:me|us) jump"
    r"|(?:scare|terrify|frighten) (?:me|us|them|her|him|the kids)|(?:(?<=wont )|(?<=would )|(?<=will )|(?<=might ))"
    r"(?:scare|frighten)|scare the \w+(?: \w+)? out of (?:me|us)"
    r"|scares(?! (?:me|her|him|them|easily))": (_genres("horror")),
    r"frightening|terrifying|chilling|disturbing|jumpy|ghosts|monsters|terror": _genres("horror", cue=True),
    r"gore|gory|gorey|gruesome|blood and guts|blood|splatter|bloody(?= [.,!]| or| and)": _hint("horror", "horror"),
    r"squeamish|(?:scares?|scared|spooked|frightened) (?:really |very |so )?easily|easily (?:scared|spooked|frightened)"
    r"|(?:gets?|gives? \w+|prone to) nightmares": Meaning(_NO_HORROR, _NO_HORROR),
    r"violence|violent|guns|fighting|killing|brutal": _hint("action", "horror war crime action"),
    r"thrillers?|suspense(?:ful)?|edge of (?:my|your|the|our) seats?|nail ?bit(?:er|ing)|espionage|spy": _genres(
        "thriller"
    ),
    r"tense|gripping|thrilling|twisty|twists|intense|stressful": _genres("thriller", cue=True),
    r"romances?|romantic|love stor(?:y|ies)|lovey dovey|films? of love": _genres("romance"),
    r"soppy|sappy|mushy|slushy|sexy|steamy": _genres("romance", cue=True),
    r"action(?: packed)?|explosions?|car chases?|martial arts|kung fu|shoot em up|shoot ?outs?"
    r"|(?:stuff|things) (?:(?:gets? )?blow\w* up|explod\w+)": _genres("action"),
    r"exciting|adrenaline|fast paced|blockbusters?": _genres("action", cue=True),
    r"adventures?": _genres("adventure"),
    r"animated|animations?|cartoons?|anime|pixar|ghibli": _genres("animation"),
    r"documentar(?:y|ies)|doc[ou]s?|docs|(?:a|good|nature) doc|(?<=music )doc|(?<=[.,] )doc|non ?fiction"
    r"|factual": _genres("documentary"),
    r"bio ?pics?|biograph(?:y|ies|ical)|(?:based on )?(?:a )?true stor(?:y|ies)": _genres("biography"),
    rf"space{_FILM}|(?:sci|sy|si) ?f[iy]|science fiction|sf|aliens|futuristic|dystopian": _genres("sci-fi"),
    r"fantasy|wizards|dragons|fairy ?tales?": _genres("fantasy"),
    r"musicals?|singing(?: and dancing)?|song and dance|show ?tunes": _genres("musical"),
    r"(?:murder )?myster(?:y|ies)|who ?dunn?its?|detective": _genres("mystery"),
    r"westerns?|cowboys?": _genres("western"),
    r"dramas?": _genres("drama"),
    r"tear ?jerkers?|weep(?:ie|ies)|a weepy|downers?|misery": Meaning(_SAD.want, _SAD.avoid, Aim.MATCH, Aim.LIFT),
    r"sad|sadder|saddest|depressing|bleak|heavy|grim|miserable|melancholy|melancholic|emotional"
    r"|moving|tragic|weepy|upsetting|harrowing|heart ?breaking|gloomy": _SAD,
    r"serious|dramatic|thoughtful|thought provoking|meaty": _genres("drama", cue=True),
    r"makes? (?:me|you|us) think": _genres("drama", "", cue=True),
    r"(?<!the )(?<!its )(?<!gets )(?<!after )dark": _genres("thriller", "horror thriller", cue=True),
    r"crime": _genres("crime"),
    r"(?<!at )war": _genres("war"),
    r"history": _genres("history", cue=True),
    rf"sports?{_FILM}|(?:boxing|football){_FILM}|sporty": _genres("sport"),
    r"(?:music|concert)(?= (?:films?|doc|bio))": _genres("music"),
    rf"(?:family|kids?|kiddie){_FILM}|family friendly|kiddy|childish": _genres("family"),
    r"(?:old |cult )?classics?|oldies?|retro|vintage|golden age|re ?releases?|revivals?|repertory|old school"
    rf"|black and white|(?:from )?the {_DECADE}|{_DECADE}(?= (?:film|classic|action|horror|comed|rom|sci|thrill|west"
    r"|music))"
    r"|19[2-9]0 s|old hollywood"
    rf"|(?:old|older){_FILM}|(?<=thing )(?:old|older)": Meaning(Wishes(classic=True), Wishes(no_classics=True)),
    r"(?:new|newest|latest) releases?|(?:newest|latest)(?= films)|(?:just|recently) (?:come out|came out|released|out)"
    r"|(?<!the )(?:new|recent|modern)(?= (?:films?|stuff))|(?<=thing )(?:new|newer|recent)": Meaning(
        Wishes(no_classics=True), Wishes(classic=True)
    ),
}

FORMAT_WORDS = {
    r"2 d": _format("2D"),
    r"3 d": _format("3D"),
    r"i ?max": _format("IMAX"),
    r"4 dx?": _format("4DX"),
    r"screen ?x": _format("ScreenX"),
    r"dolby(?: atmos| cinema| vision)?|atmos": _format("Dolby"),
    r"35 mm|celluloid|film print": _format("35mm"),
    r"70 mm": _format("70mm"),
    r"16 mm": _format("16mm"),
    r"sing ?a ?longs?": _format("sing-along"),
    r"dubbed|dubs?|dubbing": _format("dubbed"),
    r"q and as?|qanda": _format("Q&A"),
}

_SPOKEN = """French Spanish Italian German Japanese Korean Polish Turkish Portuguese Russian Greek Arabic Swedish Danish
    Norwegian Dutch Thai Vietnamese Romanian Lithuanian Ukrainian Hungarian Czech Finnish Welsh Persian"""
_SELDOM_ANYTHING_ELSE = "Hindi Tamil Telugu Malayalam Kannada Punjabi Bengali Urdu Gujarati Marathi Mandarin Cantonese"
_INDIAN = ("Hindi", "Tamil", "Telugu", "Malayalam", "Kannada", "Punjabi", "Bengali")
_FOREIGN = Wishes(languages=frozenset({FOREIGN}))

LANGUAGE_WORDS = {
    r"non english|foreign(?: language)?|world cinema|another language": _languages(FOREIGN),
    r"in english|english (?:only|language|speaking|please)|only (?:speaks? )?english"
    rf"|english{_FILM}|(?<=[.,] )english(?= [.,])": Meaning(Wishes(no_languages=frozenset({FOREIGN})), _FOREIGN),
    r"bollywood": _languages("Hindi"),
    r"tollywood": _languages("Telugu"),
    r"kollywood": _languages("Tamil"),
    r"indian|desi": _languages(*_INDIAN, cue=True),
    r"chinese": _languages("Mandarin", "Cantonese", "Chinese", cue=True),
    r"farsi|iranian": _languages("Persian", cue=True),
    **{name.lower(): _languages(name) for name in _SELDOM_ANYTHING_ELSE.split()},
    **{name.lower(): _languages(name, cue=True) for name in _SPOKEN.split()},
}
