"""What in a film may upset someone. The classifier's words are kept apart from our own estimate."""

from bot.views.wording import bold, text
from engine.domain.film import Film
from engine.fingerprint.advice import advised_strengths
from engine.fingerprint.fingerprint import Basis, Fingerprint
from engine.fingerprint.themes import NAMED_FROM, THEMES, Facet
from engine.fingerprint.wording import listed

MAY_HAVE_FROM = 0.35  # Someone who asks for warnings would rather hear of a doubtful one.
LITTLE_KNOWN = (Basis.TAGS, Basis.NOTHING)


def classifier_says(film: Film) -> str | None:
    return f"The classifier's advice: {text(film.advice.rstrip('. '), 250)}." if film.advice else None


def estimated(film: Film, one: Fingerprint, *, spoilers: bool = False, least: float = NAMED_FROM) -> list[str]:
    """The warnings that the classifier has not given, the strongest first."""
    advised = advised_strengths(film.advice)
    columns = [
        column
        for column, theme in enumerate(THEMES)
        if theme.facet is Facet.WARNING and theme.spoiler == spoilers and not advised[column]
    ]
    columns.sort(key=lambda column: -one.strengths[column])
    return [THEMES[column].name for column in columns if one.strengths[column] >= least]


def advice(film: Film, one: Fingerprint) -> str | None:
    """Spoils nothing."""
    guessed = estimated(film, one)
    ours = f"My own estimate: {'also ' * bool(film.advice)}{listed(guessed)}." if guessed else None
    return " ".join(filter(None, [classifier_says(film), ours])) or None


def all_warnings(film: Film, one: Fingerprint) -> str:
    """For someone who has asked for those that may spoil the plot too."""
    likely = [*estimated(film, one, spoilers=True), *estimated(film, one)]
    doubtful = [name for name in estimated(film, one, spoilers=True, least=MAY_HAVE_FROM) if name not in likely]
    guesses = [f"{lead} {listed(names)}" for lead, names in (("likely", likely), ("possibly", doubtful)) if names]
    if guesses:
        ours = f"My own estimate: {'; '.join(guesses)}."
    elif one.basis in LITTLE_KNOWN:
        ours = "I know too little of it to add any." if film.advice else "I know too little of it to say."
    else:
        ours = f"I see no sign of {'anything else' if film.advice else 'anything'} upsetting."
    lines = [f"Warnings for {bold(film.title)}:", classifier_says(film), f"{ours} {_caveat(film, one)}".strip()]
    return "\n".join(filter(None, lines))


def knows_little(film: Film, one: Fingerprint) -> bool:
    """A synopsis at most."""
    return one.basis in LITTLE_KNOWN or (one.basis is Basis.TEXT and not film.plot)


def _caveat(film: Film, one: Fingerprint) -> str:
    if one.basis is Basis.TEXT and not film.plot:
        return "I have only a synopsis, which may leave things out."
    return "" if one.basis is Basis.NOTHING else "I can miss things."
