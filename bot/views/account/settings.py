"""The pages of /settings."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.messages.reply import Button, Reply
from bot.store.people.preferences import Preferences
from bot.views.account import typed_settings
from bot.views.picks.request import ACCESS
from bot.views.wording import BY, MY_PICKS, footnotes, in_rows, press, say, text
from engine.domain.place import Mode
from engine.domain.request import DEFAULT_WITHIN_MINUTES
from engine.listings.certificates import ADULT_AGE, certificates_of

Value = TypeVar("Value")

MOST_LANGUAGES = 36
_PAGES = {
    "places": "Home is used when you name no place. For another, use its name: “near work”.",
    "travel": "How do you usually get there, and for how long at most?",
    "cinemas": "Favourites get a small lead. Excluded cinemas and chains are not offered unless you ask for them.",
    "age": "The highest certificate to offer. With a limit, a film with no certificate is never offered.",
    "languages": "Tick the languages that films may be in. With none ticked, any will do.",
    "access": "Only showings that meet every ticked need are offered.",
    "avoid": "Films that have these, as far as I can tell, are left out unless you ask for them. I can miss things, "
    "above all in a new film. They hold for a group night too, and the group is not told.",
    "messages": "What I may send without being asked.",
}

_SUBJECTS = {
    "Death": "death", "Grief": "grief", "Serious illness": "illness", "Dementia": "dementia",
    "Suicide, self-harm": "suicide", "Abuse": "abuse", "Sexual violence": "sexual-violence",
    "Harm to children": "child-harm", "Harm to animals": "animal-harm", "Violence": "violence", "Gore": "gore",
    "Frights": "fright", "Sex, nudity": "sex", "Addiction": "addiction", "Pregnancy": "pregnancy",
    "Break-ups": "break-up",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Setting(Generic[Value]):
    """A field of Preferences that is set with buttons."""

    page: str
    options: Mapping[str, Value]  # By label.
    default: Value | None = None


def settings(country: str, languages: Collection[str]) -> Mapping[str, Setting[Any]]:
    ages = {each.minimum_age: each.label for each in reversed(certificates_of(country)) if each.minimum_age < ADULT_AGE}
    spoken = sorted(
        (name for name in languages if name.isascii() and ":" not in name), key=lambda name: (name != "English", name)
    )
    return {
        "mode": Setting("travel", {words.capitalize(): mode for mode, words in BY.items()}, Mode.TRANSIT),
        "within_minutes": Setting("travel", {f"{n} min": n for n in (15, 20, 30, 45, 60, 90)}, DEFAULT_WITHIN_MINUTES),
        "age_limit": Setting("age", {**{f"Up to {ages[age]}": age for age in sorted(ages)}, "No limit": None}),
        "languages": Setting("languages", {name[:30]: name for name in spoken[:MOST_LANGUAGES]}),
        "access": Setting("access", {words.capitalize(): need for need, words in ACCESS.items()}),
        "avoided_themes": Setting("avoid", _SUBJECTS),
        "follow_ups": Setting("messages", {"Ask how it was": True, "Don't ask": False}),
        "watch_alerts": Setting("messages", {"Watchlist alerts": True, "No alerts": False}, False),
    }


def page(name: str, preferences: Preferences, every: Mapping[str, Setting[Any]]) -> Reply:
    def state(page: str) -> str:
        chosen = [
            label
            for field, setting in every.items()
            if setting.page == page
            for label in _ticked(field, setting, preferences)
        ]
        values = ", ".join(chosen + typed_settings.state(page, preferences))
        return f"<b>{page.capitalize()}</b>: {text(values or 'not set', 450)}"

    credits = footnotes((), (place.credit for place in preferences.places.values()))
    if name not in _PAGES:
        pages = in_rows([press(page.capitalize(), "settings", page) for page in _PAGES], 3)
        return say(*map(state, _PAGES), credits, buttons=[*pages, [MY_PICKS]])
    rows = [
        row for field, setting in every.items() if setting.page == name for row in _choices(field, setting, preferences)
    ]
    back = [press("All settings", "settings", "all"), MY_PICKS]
    return say(
        state(name),
        _PAGES[name],
        credits if name == "places" else None,
        buttons=[*rows, *typed_settings.buttons(name, preferences), back],
    )


def _ticked(field: str, setting: Setting[Any], preferences: Preferences) -> list[str]:
    now = getattr(preferences, field)
    chosen = now if isinstance(now, frozenset) else [setting.default if now is None else now]
    return [label for label, value in setting.options.items() if value in chosen]


def _choices(field: str, setting: Setting[Any], preferences: Preferences) -> list[Collection[Button]]:
    ticked = _ticked(field, setting, preferences)
    buttons = [
        press(f"✓ {label}", "set", field, label, "off") if label in ticked else press(label, "set", field, label, "on")
        for label in setting.options
    ]
    return list(in_rows(buttons, 3 if max(map(len, setting.options), default=0) < 12 else 2))
