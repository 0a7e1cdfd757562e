import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.gazetteer.coordinates import read_point


@pytest.mark.parametrize(
    "text",
    [
        "51.5322,-0.1058",
        " (51.5322, −0.1058) ",
        "51.5322 -0.1058",
        "I'm at 51.5322, -0.1058.",
        "51,5322; -0,1058",
        "51,5322, -0,1058",
        "51.5322° N, 0.1058° W",
        "0.1058W 51.5322N",
        "N 51.5322 W 0.1058",
        "51°31'55.9\"N 0°06'20.9\"W",
        "51° 31′ 55.9″ N, 0° 6′ 20.9″ W",
        "Latitude: 51.5322, Longitude: -0.1058",
        "geo:51.5322,-0.1058;u=10",
        "https://maps.google.com/?q=51.5322%2C-0.1058",
        "https://www.google.com/maps/@51.5322,-0.1058,15z",
        "https://www.google.com/maps/place/Angel/@51.6,-0.2,12z/data=!3m1!3d51.5322!4d-0.1058",
        "https://www.openstreetmap.org/?mlat=51.5322&mlon=-0.1058#map=12/51.6/-0.2",
        "https://www.openstreetmap.org/#map=17/51.5322/-0.1058",
        "https://maps.apple.com/?ll=51.5322,-0.1058&q=Pin",
    ],
)
def test_reads_coordinates_however_they_are_written(text):
    point = read_point(text)
    assert (point.lat, point.lon) == pytest.approx((51.5322, -0.1058), abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "51.5322",
        "91.0,0.0",
        "51.5,-181",
        "nan,nan",
        "7, 8",
        "7.30 9.45",
        "7-9",
        "51N 2S",
        "https://maps.app.goo.gl/x",
    ],
)
def test_other_numbers_are_not_a_place(text):
    assert read_point(text) is None


@given(st.floats(-90, 90), st.floats(-180, 180), st.sampled_from([",", ", ", " ", "; "]))
def test_any_point_survives_being_written_down(lat, lon, between):
    point = read_point(f"{lat:.5f}{between}{lon:.5f}")
    assert (point.lat, point.lon) == pytest.approx((lat, lon), abs=1e-5)
