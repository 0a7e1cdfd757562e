from dataclasses import replace

import pytest

from engine.domain.film import Film
from engine.domain.mood import Aim
from engine.domain.programme import Programme
from engine.language.change import Intent
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse
from tests.engine.language.corpus import NOW, Example, faults


def cases(table):
    rows = [Example.of(line.strip()) for line in table.strip().splitlines()]
    return pytest.mark.parametrize("example", rows, ids=[row.text for row in rows])


@cases("""
    long day, want something funny near Angel after 8, walking => genres=comedy; place=Angel; from=20:00; mode=walk
    a romcom => genres=romance,comedy
    no horror or musicals => no_genres=horror,musical
    no horror, comedy please => no_genres=horror; genres=comedy
    no horror, thrillers or war films => no_genres=horror,thriller,war
    anything but a western => no_genres=western
    mum hates gore => no_described=some
    scary but not gory => genres=horror; no_described=some
    don't mind horror => withdrawn=horror
    wouldn't mind a horror => genres=horror
    nothing sad => no_described=some
    under two hours => max_minutes=119
    as long as it isnt 3 hours => max_minutes=165
    no more than a 20 minute walk => within=20; mode=walk
    in English => no_languages=foreign
    bollywood => languages=Hindi
    a classic on 35mm, not 3D => classic=True; formats=35mm; no_formats=3D
    nothing about cancer => no_described=some
    somewhere with parking => unchecked=True
    a film in Nepali => languages=Nepali
""")
def test_reads_wishes_and_the_reach_of_a_negation(read, example):
    assert not faults(example, read(example.text))


@cases("""
    my six-year-old => age=6
    kids are 4 and 9 => age=4
    with the kids => age=8
    two 14 year olds => age=14
    my son's 32 =>
    nothing above 12A => age=12
    no 18s => age=17
    with my baby => audiences=carers with babies
    the kids are at their nan's => nudges=any-age
    I'm deaf => access=captions
    wheelchair => access=wheelchair
    I have epilepsy => access=no-flashing
    no strobe lights => access=no-flashing
    autistic son => access=relaxed; age=8
""")
def test_reads_ages_and_needs(read, example):
    assert not faults(example, read(example.text))


@cases("""
    paddingtn sun morning? => titles=Paddington in Peru; day=sun; from=9:00; to=12:00
    mufasa or sonic => titles=Mufasa: The Lion King,Sonic the Hedgehog 3
    a compleat unknown => titles=A Complete Unknown
    wolfman => titles=Wolf Man
    moana 2 at 6 => titles=Moana 2; from=18:00; to=18:30
    wicked tomorrow => titles=Wicked; day=sat
    feeling wicked =>
    I want to see Here => titles=Here
    I'm here =>
    go with the flow =>
    my boss is a real pain =>
    saturday night => day=sat; from=17:00
    see Saturday Night tomorrow => titles=Saturday Night; day=sat
    September 5 => titles=September 5
    on September 5 => day=5/9
    2073 => titles=2073
    a scary movie => genres=horror
    near Paddington => place=Paddington
    something like Arrival => like=Arrival
    something like Zorblax => like=Zorblax
    I loved Lady Bird and The Lion King => ratings=Lady Bird:5,The Lion King:5
    Wicked 4/5 => ratings=Wicked:4
    heard Conclave was great => titles=Conclave
    already seen Wicked => seen=Wicked; no_titles=Wicked
    haven't seen Wicked => titles=Wicked
    anything by eggers => people=Robert Eggers
    nothing with timothee chalamet => no_people=Timothée Chalamet
    where is Nosferatu on tomorrow? => titles=Nosferatu; day=sat; intent=where
""")
def test_tells_titles_and_people_from_ordinary_words(read, example):
    assert not faults(example, read(example.text))


@cases("""
    at the Rio => cinemas=Rio Cinema
    near the Rio => place=Rio Cinema
    what's on at the Rio? => cinemas=Rio Cinema; intent=whats-on
    odeon islington => cinemas=ODEON Luxe & Dine Islington
    anywhere but the odeon => no_cinemas=Odeon
    I'm in Stoke Newington => place=Stoke Newington
    Hackney, after 8 => place=Hackney; from=20:00
    Victoria, after 8 => place=Victoria; from=20:00
    51.53,-0.10 => place=51.53,-0.10
    N1 9LP at 8 => place=N1 9LP; from=20:00; to=20:30
    near the office => place=work
    long day at work =>
    I'm in tears =>
    Old Town tomorrow => place=Old Town; day=sat
    a movie in SF => place=SF
    my 7 year old is at karate => nudges=any-age
""")
def test_tells_places_from_cinemas_and_figures_of_speech(read, example):
    assert not faults(example, read(example.text))


@pytest.mark.parametrize(
    "text", ["I'm scared about tomorrow", "I'm about to cry", "I'm sad", "work was a horror show", "not happy 😭"]
)
def test_a_feeling_is_left_whole_for_the_mood_reader(read, text):
    change = read(text)
    assert change.is_empty
    assert change.mood_text == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("long day, want something funny near Angel after 8, walking", "long day"),
        ("I'm not happy, something scary", "I'm not happy"),
        ("I want to see Hard Truths near Soho at 8 please", ""),
        ("mum hates gore", ""),
        ("something weird", ""),
    ],
)
def test_wishes_and_titles_are_cut_from_the_mood_text(read, text, left):
    assert read(text).mood_text == left


def test_an_aim_is_not_a_mood(read):
    assert (read("cheer me up").aim, read("I want a good cry").aim) == (Aim.LIFT, Aim.MATCH)


def test_small_talk_counts_only_when_it_is_the_whole_message(read):
    assert [read(text).intent for text in ("hi!", "ok thanks", "help")] == [Intent.GREETING, Intent.THANKS, Intent.HELP]
    assert read("hi, a comedy please").intent is Intent.RECOMMEND


def test_an_unknown_title_is_kept_as_typed():
    change = parse("where is Zorblax Rising on?", NOW, Vocabulary())
    assert (change.wishes.titles, change.intent) == ({"Zorblax Rising"}, Intent.WHERE)


@pytest.mark.parametrize("ramble", ["I was in a meeting at 9 and it was one thing after another. ", "ha "])
def test_a_request_at_the_end_of_the_longest_message_is_read(read, ramble):
    request = ". Nosferatu near Angel after 8, no musicals"
    text = (ramble * 2000)[: 4096 - len(request)] + request
    assert not faults(Example.of("… => titles=Nosferatu; place=Angel; from=20:00; no_genres=musical"), read(text))


@pytest.mark.parametrize(
    ("text", "trip", "film"),
    [
        ("walking, within 70 minutes", 70, None),
        ("within 90 minutes", 90, None),
        ("by bike, within 2 hours", 120, None),
        ("by bike, max 75 min", 75, None),
        ("up to 70 minutes, on foot", 70, None),
        ("happy to drive up to 90 minutes", 90, None),
        ("can travel for an hour and a half", 90, None),
        ("journey under 2 hours", 120, None),
        ("a film within 20 minutes", 20, None),
        ("walking, under 2 hours", None, 119),
        ("driving, 90 minutes max", None, 90),
        ("walking, a film under 75 minutes", None, 74),
        ("a film under 50 minutes", None, 49),
        ("needs to be over within 90 minutes", None, 90),
        ("walking within 70 minutes, nothing over 2 hours", 70, 120),
    ],
)
def test_a_limit_on_the_trip_is_told_from_one_on_the_film(read, text, trip, film):
    change = read(text)
    assert (change.within_minutes, change.wishes.max_minutes) == (trip, film)


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("my 7 year old is at karate", None),
        ("Soho, my 5 year old is at nursery", None),
        ("my 6 year old is staying with us", 6),
        ("my 7 year old is at school so after 4", 7),
    ],
)
def test_a_child_who_is_elsewhere_is_not_coming_with_the_encoder_either(vocabulary, encoder, text, age):
    with_encoder = replace(vocabulary, encoder=encoder)

    assert parse(text, NOW, with_encoder).wishes.youngest_age == age


def test_a_negation_inside_a_wish_turns_it(read):
    wishes = read("something not in English").wishes
    assert wishes == read("a foreign film").wishes != read("something in English").wishes


def test_common_openings_of_titles_name_no_film():
    on = {title: Film(title, title) for title in ("The Peruvian Backyard Kitchen", "Singin' in the Rain")}
    programme = Programme({}, on, (), (), NOW)
    others = [Film(str(number), f"Peruvian Story {number}") for number in range(20)]

    assert "peruvian" in Vocabulary.of(programme).titles.named
    assert "peruvian" not in Vocabulary.of(programme, others).titles.named
    assert "Singin' in the Rain" not in parse("does he sing in Wicked?", NOW, Vocabulary.of(programme)).wishes.titles


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ("a romance where nobody gets cancer", "cancer"),
        ("a war film where no one is tortured", "tortured"),
        ("an animal film where the horse doesn't die", "die"),
    ],
)
def test_what_a_wish_denies_is_refused(read, text, refused):
    wishes = read(text).wishes
    assert refused in " ".join(wishes.no_described) and refused not in " ".join(wishes.described)
    assert wishes.genres or wishes.described
