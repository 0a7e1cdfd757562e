from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from engine.domain.listing import Access, Feed
from engine.domain.programme import Audience
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from tests.support.feeds import NOW, listed, only_film, understood


def showing(*listings, **options):
    """The first listing's first showing."""
    return next(s for s in understood(*listings, **options).showings if s.cinema_id == listings[0].cinema_id)


@pytest.mark.parametrize(
    ("title", "said", "labels"),
    [
        ("Up (35mm) + Q&A", {}, ("35mm", "Q&A")),
        ("Up: Sing-Along", {"flags": "3d"}, ("3D", "sing-along")),
        ("Up", {"notes": "Saver\nIMAX 3D_Web"}, ("3D", "IMAX")),
        ("Up", {"screen": "The IMAX"}, ("IMAX",)),
        ("Up (Hindi)", {"flags": "subtitled"}, ("Hindi", "subtitled")),
        ("Up", {"notes": "Tamil (Audio)"}, ("Tamil",)),
        ("Up", {"flags": "language:french"}, ("French",)),
        ("Up (Dubbed)", {}, ("dubbed",)),
        ("Up", {"notes": "Open Captioned: English subtitles with sound descriptions"}, ("captions",)),
        ("Up", {"notes": "Part of our French season"}, ()),
        ("The French Connection", {}, ()),
    ],
)
def test_labels_survive_title_cleaning(title, said, labels):
    assert showing(listed(title, **said)).labels == labels


def test_subtitles_on_a_film_that_usually_has_none_are_captions():
    captioned = showing(listed("Up", "vue-1", flags="subtitled"), listed("Up", "vue-2", times=5))
    assert (captioned.labels, Access.CAPTIONS in captioned.access) == (("captions",), True)


def test_a_language_named_anywhere_is_the_films_but_promises_no_subtitles():
    plain = showing(listed("Leo", "a"), listed("Leo (Tamil)", "b", flags="subtitled"))
    assert (plain.language, plain.labels, Access.CAPTIONS in plain.access) == ("Tamil", ("Tamil",), False)


def test_a_film_that_is_always_subtitled_is_marked_as_foreign_elsewhere():
    listings = listed("Vermiglio", "a"), listed("Vermiglio", "b", times=3, flags="subtitled")
    assert showing(*listings).labels == ("not in English",)


@pytest.mark.parametrize(
    ("notes", "access"),
    [
        ("Wheelchair Accessible: has bays", {Access.WHEELCHAIR}),
        ("This screen is not wheelchair accessible", set()),
        ("No subtitles or captions", set()),
        ("Audio description is not available", set()),
        ("Autism Friendly\nAudio Described", {Access.RELAXED, Access.AUDIO_DESCRIPTION}),
        ("Contains no flashing lights", set()),
    ],
)
def test_access_is_read_from_notes(notes, access):
    assert showing(listed("Up", notes=notes)).access == access | {Access.NO_FLASHING}


def test_a_flashing_warning_anywhere_holds_everywhere_and_is_remembered():
    listings = listed("Up", "a"), listed("Up (3D)", "b", notes="Strobe FX: a sequence of flashing lights")
    assert Access.NO_FLASHING not in showing(*listings).access
    assert Access.NO_FLASHING not in showing(listings[0], known=[only_film(*listings)]).access


@pytest.mark.parametrize(
    ("title", "said", "audience"),
    [
        ("Carers & Babies: Up", {}, Audience.BABIES),
        ("Up", {"flags": "baby-friendly", "certificate": "15"}, Audience.BABIES),
        ("Up", {"flags": "baby-friendly", "certificate": "U", "genres": ["Animation"]}, None),
        ("Up", {"notes": "Newbies", "certificate": "U", "genres": ["Animation"]}, Audience.BABIES),
        ("Up", {"notes": "Toddler Time: for preschool children"}, Audience.TODDLERS),
        ("Members’ Preview: Up", {}, Audience.MEMBERS),
        ("Member Picks: Up", {}, None),
        ("Up", {"notes": "£1 member screening"}, None),
        ("Seniors' Matinee: Up", {}, Audience.SENIORS),
        ("Up", {"notes": "Silver Screen: Everyone welcome, with tea for seniors"}, None),
        ("Up + intro by Jo Bloggs, Senior Curator", {}, None),
        ("Dog-Friendly: Up", {}, Audience.DOGS),
        ("Three Men and a Baby", {}, None),
    ],
)
def test_title_notes_and_flags_decide_who_a_showing_is_for(title, said, audience):
    assert showing(listed(title, **said)).audience == audience


@pytest.mark.parametrize(
    ("certificate", "notes", "age"),
    [("PG", "Over 18s: ID required", 18), ("", "18+", 18), ("", "Over 12s", None), ("U", "Cheaper if over 60", 0)],
)
def test_a_showings_own_age_rule_counts(certificate, notes, age):
    found = showing(listed("Up", certificate=certificate, notes=notes)).certificate
    assert (found and found.minimum_age) == age


def test_a_showings_age_rule_is_not_the_films():
    assert only_film(listed("Up", certificate="U", notes="Over 18s")).certificate.label == "U"


def test_a_title_can_cancel_a_showing_or_sell_it_out():
    assert not understood(listed("CANCELLED: Up")).showings
    assert showing(listed("Up (Sold Out)")).sold_out


def test_repeats_go_but_other_halls_and_formats_stay():
    shown = [("Up", "1"), ("UP", "1"), ("Relaxed Screening: Up", ""), ("Up", "2"), ("Up (3D)", "")]
    showings = understood(*(listed(title, screen=screen) for title, screen in shown)).showings
    assert sorted((s.screen, s.labels) for s in showings) == [("", ("3D",)), ("1", ("relaxed",)), ("2", ())]
    assert len({s.id for s in showings}) == 3


def test_an_id_outlives_a_change_of_hall_wording_and_notes():
    before = showing(listed("Up", screen="1", notes="2% of seats sold"))
    after = showing(listed("Up + Q&A", screen="4", notes="90% of seats sold"))
    assert before.id == after.id
    assert len(before.id) <= 16


def test_showings_are_in_order_and_in_the_cinemas_zone_as_the_clocks_go_back():
    first = datetime(2025, 10, 26, 0, 45, tzinfo=UTC)
    showings = understood(listed("Up", starts=first + timedelta(minutes=30)), listed("Heat", starts=first)).showings
    assert [s.starts.isoformat()[11:] for s in showings] == ["01:45:00+01:00", "01:15:00+00:00"]


def test_every_field_of_a_performance_reaches_its_showing():
    listing = listed("Up", runtime_minutes=96, screen="3")
    listing = replace(listing, performances=(replace(listing.performances[0], booking_url="https://x", sold_out=True),))
    found = showing(listing)
    assert (found.cinema_id, found.listed_title, found.starts, found.runtime_minutes) == ("rex", "Up", NOW, 96)
    assert (found.booking_url, found.screen, found.sold_out) == ("https://x", "3", True)


def test_a_listing_at_an_unknown_cinema_is_left_out():
    assert not understand(Feed((), (listed("Up"),), NOW), FilmIndex(), "GB").entries
