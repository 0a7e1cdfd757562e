import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.stages.variety import limited_rarity


@given(st.lists(st.floats(-3, 3), min_size=4, max_size=12), st.floats(0.01, 1.5))
def test_a_brief_run_never_lifts_a_film_into_the_first_two_picks(scores, lift):
    before, films = np.array(scores), np.arange(len(scores))
    rarity = lift * (films == 0)

    limited = limited_rarity(rarity, films, before + rarity)

    assert 0 <= limited[0] <= lift and not limited[1:].any()
    assert limited[0] == 0 or (before[1:] > before[0] + limited[0]).sum() >= 2
