from tests.engine.language.corpus import HELD_BACK, examples, share_right
from tests.support.london import london_vocabulary


def test_the_development_messages_stay_understood(shared):
    assert share_right(examples("development.txt"), london_vocabulary(shared)) >= 0.92


def test_no_held_back_message_was_developed_on():
    developed = {example.text for example in examples("development.txt")}
    assert not developed & {example.text for name in HELD_BACK for example in examples(name)}


def test_a_third_of_the_messages_are_held_back():
    assert 2 * sum(len(examples(name)) for name in HELD_BACK) >= len(examples("development.txt"))
