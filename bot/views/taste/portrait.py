"""What has been learnt of someone's taste, and what they say matters."""

from collections.abc import Mapping, Sequence

from bot.messages.reply import Button, Reply
from bot.views.taste.round import MORE
from bot.views.wording import MY_PICKS, counted, press, say, text
from engine.domain.people import CRITERIA, Viewing
from engine.fingerprint.wording import listed
from engine.rating.portrait import Portrait

CLEAR_LEANING_STARS = 0.15
CLEAR_SHARE = 0.25  # Of the strongest leaning.
FEW_RATINGS = 5
CLEAR_LEAD = 1.15  # A criterion must weigh this many times its even share before it is named.
LONGEST_LIST = 200


def nothing_yet(cares_about: frozenset[str]) -> Reply:
    return say(
        "I have no ratings from you yet. A quick round takes a minute, or /import brings them from another service.",
        _cares(_in_order(cares_about)),
        buttons=[[press("Start a round", "round")], _choices(cares_about)],
    )


def learnt(portrait: Portrait, criteria_weights: Mapping[str, float], cares_about: frozenset[str]) -> Reply:
    ratings, genres = len(portrait.stars), _leading(portrait.genres)
    weighty = [name for name, share in criteria_weights.items() if share >= CLEAR_LEAD / len(CRITERIA)]
    return say(
        f"From {counted(ratings, 'rating')}{', so only a first guess' * (ratings < FEW_RATINGS)}:",
        _line("You lean towards {}.", genres) or "No genre stands out as a favourite yet.",
        _line("You lean away from {}.", _leading(portrait.genres, 2, sign=-1)),
        _line("You rate {} films highest.", _leading(portrait.tones)),
        _line("Directors who suit you: {}.", _leading(portrait.directors)),
        _line("You favour the {}.", _leading(portrait.decades, 2)),
        _line("You liked {} more than most people do.", _titles(portrait.liked_more)),
        _line("You liked {} less than most people do.", _titles(portrait.liked_less)),
        _cares(weighty),
        buttons=[_choices(cares_about), [MY_PICKS, MORE]],
    )


def noted(cares_about: frozenset[str]) -> Reply:
    heard = _line("Noted. I'll favour films that have been praised for their {}.", _in_order(cares_about))
    return say(
        heard or "Noted. Tap anything that matters most to you in a film.", buttons=[_choices(cares_about), [MY_PICKS]]
    )


def _cares(names: Sequence[str]) -> str:
    return _line("You care most about {}.", names) or "Tap what matters most to you in a film, or just tell me."


def _choices(cares_about: frozenset[str]) -> list[Button]:
    return [
        press(f"{'✓ ' * (name in cares_about)}{name.capitalize()}", "matters", name, int(name not in cares_about))
        for name in CRITERIA
    ]


def _in_order(names: frozenset[str]) -> list[str]:
    return [name for name in CRITERIA if name in names]


def _leading(leanings: Mapping[str, float], most: int = 3, sign: int = 1) -> list[str]:
    clear = max([CLEAR_LEANING_STARS, *(abs(stars) * CLEAR_SHARE for stars in leanings.values())])
    return [name for name in list(leanings)[::sign][:most] if sign * leanings[name] >= clear]


def _titles(viewings: Sequence[Viewing]) -> list[str]:
    return [viewing.film.title for viewing in viewings[:3]]


def _line(template: str, names: Sequence[str]) -> str | None:
    return template.format(text(listed(names), LONGEST_LIST)) if names else None
