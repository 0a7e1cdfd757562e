"""Listings that are not films."""

from engine.domain.programme import EventKind
from tests.support.feeds import listed, understood


def events(*titles):
    return {event.details.title: event for event in understood(*map(listed, titles)).events}


def test_one_show_is_one_event_however_it_is_worded():
    found = events("RBO 2024-25: Turandot", "The Royal Opera: Puccini’s Turandot", "Met Opera Live: Turandot (2025)")
    assert [event.kind for event in found.values()] == [EventKind.OPERA] * 2


def test_each_has_its_kind_and_none_is_among_the_showings():
    titles = ("NT Live: Hamlet", "Royal Ballet & Opera: Swan Lake", "Horror Movie Marathon", "Film Quiz Night")
    assert [events(*titles)[title].kind for title in titles] == ["theatre", "ballet", "marathon", "quiz"]
    assert not understood(*map(listed, titles)).showings


def test_what_is_not_for_the_public_is_left_out():
    assert not events("Private Hire", "Membership (Do Not Book!)")
