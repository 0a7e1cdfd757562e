"""Only the writer's own plain statement rates a film or marks it seen."""

import pytest

STATEMENTS = {
    "I loved Conclave": {"Conclave": 5},
    "loved Conclave!": {"Conclave": 5},
    "I like Conclave": {"Conclave": 4},
    "oh and we both really enjoyed Conclave last night": {"Conclave": 4},
    "my wife and I hated Conclave": {"Conclave": 1},
    "I loved Conclave, what else is on?": {"Conclave": 5},
    "loved Conclave anything similar?": {"Conclave": 5},
    "Conclave was brilliant": {"Conclave": 5},
    "I thought Conclave was boring": {"Conclave": 2},
    "I went to see Conclave and it was great": {"Conclave": 4},
    "Conclave was boring, way too long": {"Conclave": 2},
    "Conclave 4/5, Nosferatu 2/5": {"Conclave": 4, "Nosferatu": 2},
    "Conclave 4/5": {"Conclave": 4},
    'I gave "Conclave" 3 stars': {"Conclave": 3},
    "I'd give Conclave 4 stars": {"Conclave": 4},
    "Arrival is my favourite film": {"Arrival": 5},
    "rate Conclave 4": {"Conclave": 4},
    "5 stars for Conclave": {"Conclave": 5},
    "my favourite film is Arrival": {"Arrival": 5},
    "I saw Conclave on Monday and loved it": {"Conclave": 5},
    "I loved Arrival and Lady Bird but hated Nosferatu": {"Arrival": 5, "Lady Bird": 5, "Nosferatu": 1},
    "Sam hated Nosferatu but I loved Conclave": {"Conclave": 5},
    "I loved Arrival and Conclave is on tonight": {"Arrival": 5},
    "What is on? I have already seen Conclave": {"Conclave": None},
    "I saw Conclave with my sister": {"Conclave": None},
    "I saw Conclave and my sister loved it": {"Conclave": None},
    "seen Conclave, seen Nosferatu": {"Conclave": None, "Nosferatu": None},
    "not Conclave, seen it": {"Conclave": None},
}
OPINIONS = ["I like {}", "I loved {}", "I hated {}", "I gave {} 5 stars", "I have seen {}", "I saw {}", "{} was great"]
FRAMES = [
    "{}?",
    "will {}",
    "did {}",
    "do you think {}",
    "why do you say {}",
    "if {}, what next",
    "I wish {}",
    "I hope {}",
    "I doubt {}",
    "maybe {}",
    "it is not true that {}",
    "Sam claims {}",
    "Sam: {}",
    'Sam put, "{}"',
    "{}, says Sam",
    "{}, apparently",
    "{}, didn't I?",
]
OTHERS = """Empire gave Conclave 5 stars
    Kermode loved Conclave
    my neighbour saw Conclave and hated Nosferatu
    the Guardian reviewed it, gave Conclave 2 stars
    Conclave gets 5 stars in the Times
    Conclave 8/10 on IMDb
    Conclave was great for the Vatican
    5 stars for Conclave from Empire
    Tom's favourite film is Arrival
    Conclave 5 stars - Empire
    Conclave was brilliant, per the Guardian
    Conclave was great, I hear
    I hope it is on and I like Conclave
    I loved Conclave as a book
    should I give Conclave 4 stars
    I would have loved Conclave
    I never liked Conclave reviews
    I loved Conclave the novel
    I saw Conclave is on at the Rio
    I watched the Conclave trailer
    have you seen Conclave
    seen Conclave and Nosferatu?
    Priya has seen Conclave
    I should have seen Conclave
    I nearly saw Conclave
    I haven't seen Conclave
    Conclave? Sam has seen it
    for someone who loved Arrival"""


def stored(change):
    return dict.fromkeys(change.seen) | dict(change.ratings)


@pytest.mark.parametrize("text", STATEMENTS)
def test_a_plain_statement_is_stored(read, text):
    assert stored(read(text)) == STATEMENTS[text]


@pytest.mark.parametrize("opinion", OPINIONS)
def test_a_statement_inside_a_question_a_wish_or_a_report_is_not(read, opinion):
    plain = opinion.format("Conclave")
    assert stored(read(plain))
    assert not [text for frame in FRAMES if stored(read(text := frame.format(plain)))]


@pytest.mark.parametrize("text", [line.strip() for line in OTHERS.splitlines()])
def test_nor_is_another_persons_view_or_a_remark_on_something_else(read, text):
    assert not stored(read(text))


def test_a_film_that_a_companion_has_seen_is_still_left_out(read):
    assert read("Priya has seen Conclave").wishes.no_titles == {"Conclave"}


@pytest.mark.parametrize("text", ["will I like Conclave?", "have I seen Conclave?", "Empire gave Conclave 5 stars"])
def test_the_film_asked_about_is_the_one_offered(read, text):
    assert read(text).wishes.titles == {"Conclave"}


@pytest.mark.parametrize("text", ["Empire review. Conclave 5 stars", "I saw Conclave at the top of the list"])
def test_a_heading_or_a_place_on_a_page_makes_no_statement(read, text):
    change = read(text)

    assert not change.ratings and not change.seen
