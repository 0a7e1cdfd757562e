"""Strategies that damage a sound sample, as random bytes seldom get past a parser's first line."""

from copy import deepcopy

from hypothesis import strategies as st

ODD_TEXT = ["", '"', ",", ";", ":", "|", "\n", "\r", "\0", "\\", "<", "=", "%", "0", "-1", "9" * 30, "1e999", "½", "海"]
ODD_VALUES = [None, True, 0, -1, 1e999, "", "x", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59", [], [None], {}]


@st.composite
def damaged_text(draw, sample):
    """The sample with up to four short stretches replaced."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.sampled_from(range(len(sample) + 1)))
        put = draw(st.sampled_from(ODD_TEXT) | st.text(max_size=3))
        sample = sample[:start] + put + sample[start + draw(st.integers(0, 8)) :]
    return sample


@st.composite
def damaged_json(draw, sample):
    """The sample with up to three values, at any depth, replaced or removed."""
    sample = deepcopy(sample)
    for _ in range(draw(st.integers(1, 3))):
        if places := list(_places(sample)):
            holder, key = places[draw(st.sampled_from(range(len(places))))]
            holder[key] = deepcopy(draw(st.sampled_from(ODD_VALUES)))
            if draw(st.booleans()):
                del holder[key]
    return sample


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])
