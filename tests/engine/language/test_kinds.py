"""Whole kinds of wording, each said in several ways."""

import pytest

from engine.domain.programme import Audience
from tests.engine.language.corpus import Example, faults

KINDS = {
    "no_genres=horror": """i have no appetite for horror | there's no way i'm watching horror | horror doesn't appeal
        | horror is a dealbreaker | i'm a total wimp about horror | show me a horror and i'll scream
        | give horror a miss | i love horror but my girlfriend doesn't | horror is tiresome
        | my wife would kill me if i picked a horror""",
    "genres=horror": """i never get tired of horror | can't say no to a horror | i won't watch anything but horror
        | why don't we see a horror | not feeling great so a horror | horror is best when i feel bad""",
    "no_genres=horror,war,thriller": "search cannot include horror, war or thrillers | no horror, thrillers or war",
    "day=sat; from=17:00": "I have plans tonight. Can I see it tomorrow night instead? | not tonight, tomorrow night",
    "from=20:15": "dinner's booked for 6 so nothing before 8.15 | 8.15 onwards",
    "day=sun; mood=any": "Sunday this week | the 26th of this month",
    "age=7": """boy of 7 | my son is almost 8 | she turns 8 next month | two kids, one is seven and one is nine
        | three boys, 7, 9 and 12 | two girls aged 7""",
    "": """as a child i never went | my 40 year old daughter and me | my mother who is ninety two | we won 3-1
        | i'm 5 foot 2 | i work with children | i have a 9yo but she's not coming | regards, Maria""",
    "access=wheelchair": """i can't climb stairs | i have limited mobility | my wheelchair is too heavy
        | she uses a chair""",
    "access=captions": "we use sign language | my hearing aids are useless | no good without captions",
    "access=audio-description": "he's losing his sight | vision impaired | AD please",
    "from=20:00": """pilates ends at 8 | gym till 8
        | rehearsal is over at 8 | the babysitter comes at 8 | no sooner than 8""",
    "end=22:00": "the car park shuts at 10 | my flight's not until 10 | dad's picking us up at 10",
    "from=20:45; to=21:15": "eight forty five | not at 7, at 8.45 | the rugby starts at 5, film at 8:45",
    "day=sun": """sunday because on monday i fly | was going to go tonight but sunday is better | the twenty sixth
        | sunday pls, tonight i'm busy""",
    "ask=True": "after the concert | when i get off | before kick off | sat 26th | lunch at 1 on sunday then a film",
    "titles=Conclave": "my friend saw conclave and says i should go | neither of us has seen conclave",
    "titles=The Brutalist": "the brutilist | the brootalist",
    "place=Peckham; within=20": "within 20 minutes of Peckham",
    "no_genres=musical": """musicals can get in the bin | wouldn't touch a musical with a bargepole | musicals? no ta
        | i find musicals unbearable | leave the musicals out | she's into musicals, i'm not | god forbid a musical""",
    "genres=comedy; no_genres=horror": "comedy over horror | horror no comedy yes | likes: comedy. dislikes: horror",
    "age=4": "two under fives | my reception age son | he's not even 5 yet | my daughter's 4th birthday",
    "age=8": """she's in year 4 | 2 boys 8 & 10 | me and my 2 boys | on my own with the kids | with the kids, no 18s
        | taking my 8 year old, the 3 year old is staying home""",
    "genres=thriller": """kids have worn me out, a thriller on my own | my daughter bought me a voucher, any thrillers
        | the best thriller out right now | a thriller, my mum can't walk far""",
    "nudges=any-age": "just me now | on my own | the kids are at my sister's | my 6 year old is at a sleepover",
    "to=21:00": "can't be later than 9 | no films starting after 9 | anything after 9 is too late",
    "from=18:00": "finishing work 6 | i'm working 10-6 | after i put the shopping away at 6",
    "day=tue; from=16:00": "i finish uni at 4 on tuesday | an appointment at 2 on tuesday so after 4",
    "day=sat; from=10:00; to=10:30; age=5": "tomorrow at 10 with my five year old",
    "day=sat; from=17:00; to=22:00": "she lands at 3 on saturday, so the evening",
    "day=sat; from=12:00; to=17:00": "a matinee",
    "day=tue-3/2": "i'm away till tuesday | not before tuesday",
    "from=18:15; place=Euston": "we get into Euston 6.15 | we arrive at Euston at 6.15",
    "no_genres=western": """he wants a western but i really don't | i don't mind westerns but she hates them
        | my ex loved westerns and i never want to see another one | i wouldn't enjoy a western
        | i don't think i can handle a western | westerns have never been my thing | anything besides a western""",
    "genres=comedy": """I like comedy movies | comedy if possible
        | can't find a good comedy | not gonna lie a comedy | any comedy is fine
        | nothing other than comedy | comedy doesn't have to be good | is there not a comedy on""",
    "end=21:00": """a curry at 9 so it has to be over by then | drinks at 9, is there time for something before
        | nothing that ends after 9 | one that doesn't end after 9 | we have to head home at 9
        | the table's booked for 9 | in time for me to get the 21:00 home""",
    "from=19:00": "class gets out at 7 | we're eating until 7 | i could be there by 7 | we can't get there for 7",
    "from=20:00; to=21:30": "nothing that starts before 8 or after 9:30 | nothing after 9:30 or before 8",
    "day=mon; from=17:00; to=22:00": "lectures all day monday so the evening | tonight's out, how about monday evening",
    "age=6": "my first grader | the kids are 9 and almost 7 | my son Will is 6 | he just turned 6 | girl 9, boy 6",
    "access=wheelchair; genres=drama": """a drama, nowhere without wheelchair access
        | a drama, i can't be doing with stairs | a drama, but i can't go unless it's step free""",
    "place=Peckham": """i live in Leeds but i'm staying in Peckham | not in Camden, near Peckham | how about Peckham
        | near Peckham x""",
    "titles=Nosferatu": "is nosferatu too scary | is nosferatu actually scary",
    "max_minutes=120; no_genres=horror": "no horror or anything over 2 hours | can't stand horror 2 hours max",
}


@pytest.mark.parametrize(
    ("text", "labels"), [(text.strip(), labels) for labels, texts in KINDS.items() for text in texts.split("|")]
)
def test_every_way_of_saying_a_thing_is_read_alike(read, text, labels):
    assert not faults(Example.of(f"{text} => {labels}"), read(text))


def test_only_asking_for_a_toddler_showing_wishes_for_one(read):
    assert not any(read(text).wishes.audiences for text in ("my 3 year old", "with a toddler", "an 18 month old"))
    assert read("a toddler screening").wishes.audiences == {Audience.TODDLERS}


@pytest.mark.parametrize(
    "text", ["not till 9 I'm afraid", "happy with any comedy", "a stupid comedy", "no horror, she gets scared"]
)
def test_manners_and_other_peoples_feelings_are_not_left_for_mood(read, text):
    assert read(text).mood_text == ""
