from benchmarks.wording import london_vocabulary, share_right
from tests.engine.language.corpus import examples


def test_the_development_messages_stay_understood(shared):
    assert share_right(examples("development.txt"), london_vocabulary(shared)) >= 0.96


def test_no_held_back_message_was_developed_on():
    developed = {example.text for example in examples("development.txt")}
    held_back = examples("held_back.txt") + examples("held_back_rambling.txt")
    assert not developed & {example.text for example in held_back}
