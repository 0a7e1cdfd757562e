"""A mistyped label in the conversation benchmark would pass for a fault of the bot's."""

import re
from importlib.resources import files

import pytest

from benchmarks.conversations.checks import _CHECKS


@pytest.mark.parametrize("name", ["development.txt", "held_back.txt"])
def test_each_conversation_has_three_to_six_turns_with_known_checks(name):
    for line in files("benchmarks.conversations").joinpath(name).read_text("utf-8").splitlines():
        turns = [turn.split(" > ") for turn in line.split(" | ")]
        assert 3 <= len(turns) <= 6
        checks = [check for _, joined in turns for check in re.split("; | / ", joined)]
        assert {check[0] if check[0] in "+-" else check.split()[0] for check in checks} <= _CHECKS.keys()
