"""Subjects to avoid for good, in the user's own words. The common ones are tapped, on the same page."""

import re

from bot.features.asking import message
from bot.features.settings.pages import page
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.conversation.understanding import read_message
from bot.services.turn import Feature, Turn
from bot.views.account import typed_settings as view
from engine.identity.index import short_id
from engine.language.change import Intent

feature = Feature()


@feature.button("subjects")
async def ask_subjects(turn: Turn) -> list[Reply]:
    turn.remember(awaiting="subjects")
    return [view.WHICH_SUBJECTS]


@feature.on(Trigger.TEXT, "subjects")
async def subjects_given(turn: Turn) -> list[Reply]:
    """ "Anything with spiders" is an answer here, though anywhere else it is a request."""
    change = read_message(turn, turn.event.text)
    if change.intent is Intent.NO or turn.event.text.rstrip().endswith("?") or (change.window and change.place):
        return await message(turn)
    items = [" ".join(item.strip(" .!").lower().split()) for item in re.split("[,;\n]", turn.event.text)]
    subjects = {subject for item in items[: view.MOST_SUBJECTS + 1] if item for subject in _named(turn, item) or [item]}
    subjects |= turn.preferences.avoided_words
    if len(subjects) > view.MOST_SUBJECTS or any(len(subject) > view.LONGEST_SUBJECT for subject in subjects):
        turn.remember(awaiting="subjects")
        return [view.TOO_MANY_SUBJECTS]
    turn.prefer(avoided_words=frozenset(subjects))
    return [page(turn, "avoid")]


@feature.button("drop-subject")
async def drop_subject(turn: Turn) -> list[Reply]:
    kept = (words for words in turn.preferences.avoided_words if short_id(words) != turn.event.text)
    turn.prefer(avoided_words=frozenset(kept))
    return [page(turn, "avoid")]


def _named(turn: Turn, words: str) -> frozenset[str]:
    """ "No clowns" names clowns."""
    wishes = read_message(turn, words).wishes
    return wishes.no_described | wishes.no_genres
