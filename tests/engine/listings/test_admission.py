import pytest

from engine.domain.listing import Access, Feed
from engine.domain.programme import Audience
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from providers.showtimes.merge import merge
from tests.support.feeds import NOW, listed, understood


def showing(title="Alien", **said):
    (one,) = understood(listed(title, certificate="PG", **said)).showings
    return one


@pytest.mark.parametrize("group", ["Naturist", "Veterans'", "NHS Staff", "Beekeepers", "Sober", "Over 70s", "Press"])
@pytest.mark.parametrize("wording", ["{} Screening: Alien", "Alien ({} Only)", "Alien - {} Showing", "{}-only: Alien"])
def test_a_title_can_reserve_a_showing_for_any_group(group, wording):
    programme = understood(listed(wording.format(group)))
    assert [one.audience for one in programme.showings] == [Audience.OTHER]
    assert [film.title for film in programme.films.values()] == ["Alien"]


@pytest.mark.parametrize(
    "notes",
    [
        "Women only",
        "This screening is for university staff and students only.",
        "Exclusively for residents of the estate",
        "Entry is restricted to ticket holders of the conference",
        "Open only to current students",
        "Only passholders will be admitted",
        "You must be a resident to attend",
        "By invitation",
        "Private hire",
        "Clothing optional",
        "This is a nudist screening.",
        "Not open to the public",
        "Open to all students only",
    ],
)
def test_a_note_can_set_a_condition_of_entry(notes):
    assert showing(notes=notes).audience is Audience.OTHER


@pytest.mark.parametrize(
    "notes",
    [
        "One night only!",
        "Special screening",
        "Burns Night Screening",
        "40th Anniversary Screening",
        "Subtitled screening",
        "Charity screening",
        "Studo Screening",
        "Candlelit screening",
        "Lumière showing",
        "Card payments only",
        "Limited seats only",
        "The back row is reserved for wheelchair users",
        "Tickets £5 for students only",
        "Veterans' screening: everyone is welcome",
        "Not members only",
        "Our only screening.",
        "Over 18s only",
        "A screening for all the family",
        "Autism friendly screenings - screenings for sensory sensitivity",
    ],
)
def test_the_same_grammar_about_anything_else_reserves_nothing(notes):
    assert showing(notes=notes).audience is None


def test_a_films_own_name_reserves_nothing():
    programme = understood(listed("Bond Season: For Your Eyes Only"), listed("Only Lovers Left Alive"))
    assert [one.audience for one in programme.showings] == [None, None]
    assert {film.title for film in programme.films.values()} == {"For Your Eyes Only", "Only Lovers Left Alive"}


@pytest.mark.parametrize("notes", ["No under 18s", "Under-18s not admitted", "Adult only", "18 or older", "No kids"])
def test_an_age_rule_holds_however_it_is_put(notes):
    assert showing(notes=notes).certificate.minimum_age == 18


@pytest.mark.parametrize(
    ("notes", "off"),
    [
        ("CANCELLED", True),
        ("*** Cancelled ***", True),
        ("Sorry, this screening has been cancelled due to illness", True),
        ("Postponed until May", True),
        ("Postponed from 3 March", False),
        ("Cancelled today", True),
        ("Not cancelled", False),
        ("Director Q&A - cancelled", False),
        ("Power cut - cancelled", True),
        ("If the screening is cancelled, we refund you", False),
        ("Cancelled tickets are not refunded", False),
        ("The Q&A is cancelled", False),
    ],
)
def test_only_a_note_about_this_showing_cancels_it(notes, off):
    programme = understood(listed("Alien", notes=notes))
    assert (len(programme.cancelled), len(programme.showings)) == (off, not off)


def test_a_later_sources_stricter_certificate_holds_for_the_showing_that_both_list():
    cinemas = tuple(understood(listed("Up")).cinemas.values())
    listings = listed("Up", times=2, certificate="U"), listed("Up", certificate="18")
    programme = understand(merge([Feed(cinemas, (one,), NOW) for one in listings]), FilmIndex(()), "GB")
    assert [one.certificate.label for one in programme.showings] == ["18", "U"]


def test_sold_out_last_time_is_not_sold_out():
    assert not showing(notes="Sold out last time, so book early").sold_out
    assert showing(notes="Now sold out").sold_out


@pytest.mark.parametrize(
    ("notes", "flags", "label", "captions"),
    [
        ("", "", "hard of hearing", True),
        ("", "subtitled", "captions", True),
        ("Open captioned", "", "captions", True),
        ("Closed captions: ask for a device", "", "caption device", True),
        ("BSL interpreted", "", "signed", False),
    ],
)
def test_a_flag_that_covers_signing_too_promises_no_captions_on_screen(notes, flags, label, captions):
    one = showing(notes=notes, flags=f"hearing-access {flags}")
    assert (one.labels, Access.CAPTIONS in one.access) == ((label,), captions)
