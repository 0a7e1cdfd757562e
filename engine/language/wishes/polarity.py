"""Refusals in no set form, found from the clause around a mention: "no appetite for horror", "horror is lame"."""

from engine.language.tokens.english import word_set
from engine.language.tokens.message import Message, ending
from engine.language.wishes.idioms import idiom_after, idiom_before

Span = tuple[int, int]

_REACH = 8  # Words either side.
_OF_A_VERB = word_set("never dont doesnt didnt cant couldnt wont wouldnt shouldnt rarely seldom hardly nobody")
_NEGATORS = _OF_A_VERB | word_set("not no isnt arent aint nothing none neither zero")
_AVERSIONS = word_set("""hate hates hated dislike wuss wimp chicken coward petrified squeamish struggle struggles veto
    vetoed boycott boycotting banned barred ban bin scrap remove stop quit rid against overdosed nightmares migraines
    headaches aversion fear wary dread""")
_FAULTS = word_set("""vetoed banned nightmares migraines headaches gimmick faff sleep hell bad awful terrible dreadful
    horrible rubbish crap shit trash grim dull boring bores bore lame cringe cringey mid overrated stupid dumb pointless
    annoying annoys depresses depress worst pricey expensive overpriced dirty filthy dealbreaker mistake disaster panic
    sick ill queasy cold headache migraine anxiety anxious freaks freak upset upsets unbearable torture waste naff
    tedious nothing line unwatchable insufferable nope""")
_MERITS = word_set("""good great ideal appeal appealing work interest suit suitable wanted welcome happening well it
    for thing agree fun nice wise fine okay perfect best lovely brilliant help stop cure fix enjoy like love fan""")
_EXCESSES = word_set("much scary long sad far loud heavy intense violent gory slow childish silly dear busy crowded")
_VERBS = word_set("""is are s was would will does do looks look sounds sound seems gives give makes make keeps keep
    leaves leave freaks freak bores bore depress depresses upset upsets sends send has have""")
_FILLERS = word_set("""a an the any another some really very even slightly remotely bit least too just always
    definitely honestly totally all film films one ones stuff anything something your those these that thats are biggest
    big huge more""")
_DESCRIBING = word_set("your those these are thats")  # "No films that are scary"
_LINKS = word_set("""of for with about on to at into in near from see seeing watch watching be being is say like liking
    suggest suggesting do doing through want wanna enjoy handle stand face""")
# Where one thought ends and another starts, in a message with no punctuation.
_TURNS = word_set("""but so and or because cos as since then after when what how if unless maybe please want wants need
    needs fancy looking hoping thinking up mood time day week today tonight give show find something go lets""")
# Denying one of these refuses nothing: "not fussed about IMAX", "not been to a musical for years".
_UNDECIDED = word_set("""sure mind care manage know decide fussed bothered picky rush worries wait been seen resist miss
    wrong objection objections problem issue why harm object expert one often possible sleep believe beat hurt amiss
    afford there find tried had realise realize remember matter lie judge forget""")
_SUBJECTS = word_set("i im id ive ill we were he she they shes hes")
_GOES_ON = word_set("something where what")  # "Horror is not something I enjoy"
_DEGREES = word_set("really very so too pretty quite")
_FINDS, _LEAVES = ending(r"(?:i|we|he|she) finds?(?: \w+){1,2}"), ending(r"(?:leave|rule|cut|take|filter)(?: \w+){1,3}")
_BAD_WITH = ending(r"(?:bad|rubbish|terrible|useless|hopeless|awful|crap) with|a (?:thing|phobia) about|cut\w* down on")
_REPORTS = word_set("think way chance reckon am will")  # "No way I'm watching horror" is one thought.


def refusal_before(message: Message, start: int) -> Span | None:
    """The mention is the object of a clause with one negative in it. Two cancel out."""
    if idiom := idiom_before(message, start):
        return idiom.start, start
    words, link = message.words, start - 1
    while words[link] in _FILLERS and start - link < 5:
        link -= 1
    if poor := message.follows(link + 1, _BAD_WITH):
        return poor.start, start
    if "just" in words[link + 1 : start]:
        return None  # "Nothing fancy, just a comedy"
    follows_a_verb = words[link - 1] in _OF_A_VERB or (words[link] == "not" and words[link + 1] == "the")
    described = not _DESCRIBING.isdisjoint(words[link + 1 : start]) or (words[link] == "nothing" and link < start - 1)
    if not (follows_a_verb or described or words[link] in _LINKS or words[link] in _AVERSIONS):
        return None
    negatives = []
    for index in range(link, max(link - _REACH, 0), -1):
        word, before = words[index], words[index - 1]
        turns = word in _TURNS and before not in _NEGATORS
        if message.is_break(index) or turns or word in _UNDECIDED or (word in _SUBJECTS and before not in _REPORTS):
            break
        if (before, word) == ("if", "not"):
            break
        if word in _NEGATORS or (word in _AVERSIONS and link - index < 3):
            negatives.append(index)
    return (negatives[0], start) if len(negatives) == 1 else None


def refusal_after(message: Message, end: int) -> Span | None:
    """The mention is the subject of a clause that finds fault with it, or denies it a merit."""
    if idiom := idiom_after(message, end):
        return end, idiom.end
    if message.follows(end, _FINDS) and message.words[end + (message.words[end] in _DEGREES)] in _FAULTS - {"nothing"}:
        return end, end + 1 + (message.words[end] in _DEGREES)
    if message.follows(end, _LEAVES) and message.words[end] == "out":
        return end, end + 1
    words, verb = message.words, end
    while words[verb] in _FILLERS - _VERBS and verb - end < 3:
        verb += 1
    if words[verb] not in _VERBS and (words[verb] not in _NEGATORS or words[verb] in ("no", "nothing", "never")):
        return None
    denied = False
    for index in range(verb, min(verb + _REACH, len(words) - 1)):
        word = words[index]
        if words[index - 1 : index + 1] in (["have", "to"], ["has", "to"]):
            break  # "A comedy doesn't have to be good"
        goes_on = word in ("go", "give") or words[index - 1] in _GOES_ON or (denied and word == "something")
        if not word[0].isalnum() or (word in _SUBJECTS | _TURNS and not goes_on):
            break
        if word in _FAULTS or (word in _EXCESSES and words[index - 1] == "too"):
            return None if denied or not message.is_free(end, index + 1) else (end, index + 1)
        if word in _MERITS:
            return (end, index + 1) if denied and message.is_free(end, index) else None
        denied = denied or (word in _NEGATORS and index - verb < 3)
    return None
