import pytest

from engine.language.wishes.criteria import criteria_weighed, says_what_matters


@pytest.mark.parametrize(
    ("text", "more", "less"),
    [
        ("acting matters more to me than effects", {"acting"}, {"visuals"}),
        ("I care about the story and the direction", {"story", "direction"}, set()),
        ("I don't care about plot, I care about cinematography", {"visuals"}, {"story"}),
        ("visuals matter less than the script", {"story"}, {"visuals"}),
        ("nothing is more important than the performances", {"acting"}, set()),
    ],
)
def test_reads_which_criteria_matter_more_and_less(text, more, less):
    assert says_what_matters(text)
    assert criteria_weighed(text) == (more, less)


@pytest.mark.parametrize("text", ["something with great acting", "I don't care where", "who directed it?"])
def test_a_wish_or_a_question_is_no_lasting_taste(text):
    assert not says_what_matters(text)
