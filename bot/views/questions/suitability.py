"""Whether a film is scary, sad or anything else, and whether it is fine for a child."""

from bot.views.picks.answer import PG_SUITS_FROM
from bot.views.picks.content import advice, classifier_says, knows_little
from bot.views.questions.subject import Degree, Subject
from bot.views.wording import age_rule, text
from engine.domain.programme import FORMATS
from engine.fingerprint.advice import ALWAYS_ADVISED, advised_strengths
from engine.fingerprint.fingerprint import SURELY_FOR_CHILDREN, Basis
from engine.fingerprint.themes import COLUMN, THEMES, Facet
from engine.fingerprint.wishes.matcher import FITS_FROM
from engine.fingerprint.wording import listed, main_tones
from engine.listings.certificates import PARENTAL_GUIDANCE_AGE

CLEARLY, A_LITTLE = 0.65, 0.25  # Degrees.
WITH_AN_ADULT = ("12A", "15A", "14A", "18A", "PG-13", "R", "M")  # Certificates that admit a younger child with one.
BORED_UNDER = 12
# How each facet is said at four degrees, from clearly so to not at all.
_VERDICTS = {
    Facet.TONE: ("is {}", "is fairly {}", "is only slightly {}", "is not {}"),
    Facet.KIND: ("is {}", "is partly {}", "is not really {}", "is not {}"),
    Facet.SUBJECT: ("is about {}", "is partly about {}", "may touch on {}", "is not about {}"),
    Facet.SETTING: ("is set {}", "is at least partly set {}", "may be partly set {}", "is not set {}"),
    Facet.WARNING: ("has {}", "probably has some {}", "may have some {}", "shows no sign of {}"),
}
_ADVISED_AS = {"scary": "fright", "disturbing": "gore", "sexy": "sex", "tense": "fright"}


def content(subject: Subject) -> str:
    if subject.degrees:
        return " ".join(dict.fromkeys(sentence for degree in subject.degrees for sentence in _judged(subject, degree)))
    warnings = advice(subject.film, subject.fingerprint)
    nothing = f"I know of nothing to warn of in {subject.name}, but I can miss things."
    return f"{subject.name}. {warnings}" if warnings else nothing


def certificate(subject: Subject) -> str:
    warnings = advice(subject.film, subject.fingerprint)
    if not (label := _label(subject)):
        return " ".join(filter(None, [f"I know of no certificate for {subject.name}.", warnings]))
    unexplained = None if subject.film.advice else "I don't have the classifier's reasons."
    return " ".join(filter(None, [f"{subject.name} is rated {label}.", unexplained, warnings]))


def for_a_child(subject: Subject, age: int | None) -> str:
    rated, one = subject.certificate, subject.fingerprint
    warnings = advice(subject.film, one)
    if rated is None:
        verdict = f"I can't say: I know of no certificate for {subject.name}."
    elif (BORED_UNDER - 1 if age is None else age) < rated.minimum_age:
        verdict = _too_young(subject, age, rated.minimum_age, rated.label)
    elif one.strength("for-children") >= SURELY_FOR_CHILDREN:
        verdict = f"Yes: {subject.name} is rated {_label(subject)}, and made for children."
        if rated.minimum_age == PARENTAL_GUIDANCE_AGE and (age or 0) < PG_SUITS_FROM:
            verdict += " A PG may have scenes that unsettle a child under eight."
    elif age is None or age < BORED_UNDER:
        verdict = (
            f"{subject.name} is rated {_label(subject)}, which allows it, but I doubt that it is made for children."
        )
    else:
        verdict = f"Yes, by its certificate: {subject.name} is rated {_label(subject)}."
    return " ".join(filter(None, [verdict, warnings]))


def _too_young(subject: Subject, age: int | None, least: int, label: str) -> str:
    rated = f"{subject.name} is rated {_label(subject)}"
    if least == PARENTAL_GUIDANCE_AGE:
        return f"Probably not at {age}: {rated}, which bars nobody but may unsettle a child under eight."
    if label in WITH_AN_ADULT:
        lead = f"Not for a child under {least}, as a rule" if age is None else f"Probably not at {age}"
        return f"{lead}: {rated}. A younger child may go with an adult, at the adult's discretion."
    return f"{'No' if age is not None else 'Not for children'}: {rated}, for ages {least} and over."


def _label(subject: Subject) -> str:
    film = subject.film
    if film.certificate and subject.showing and (rule := age_rule(film, subject.showing)):
        return f"{text(film.certificate.label)} (but {rule} at this showing)"
    return text(subject.certificate.label) if subject.certificate else ""


def _judged(subject: Subject, degree: Degree) -> list[str]:
    """A listing outranks the classifier, and the classifier our estimate. A synopsis's silence is not a no."""
    film, one, name = subject.film, subject.fingerprint, subject.name
    if fact := _listed_fact(subject, degree.words):
        return [fact]
    if not degree.themes:
        found = f"From what I have read, {name} does seem to have that: “{text(degree.words)}”."
        unknown = f"I don't know: nothing that I have read of {name} speaks of “{text(degree.words)}”."
        return [found if degree.value >= FITS_FROM else unknown]
    theme = degree.themes[0]
    column, verdicts = COLUMN[_ADVISED_AS.get(theme.key, theme.key)], _VERDICTS[theme.facet]
    advised = float(advised_strengths(film.advice)[column])
    value = max(degree.value, advised if theme.key == "scary" else 0)
    level = sum(value < least for least in (CLEARLY, FITS_FROM, A_LITTLE))
    tones = [tone.name for tone in main_tones(one) if tone is not theme]
    instead = f"I'd call it {listed(tones)}." if level >= 2 and tones and theme.facet is Facet.TONE else None
    if advised and theme.facet is Facet.WARNING:
        said = [f"Yes, {name} has {'some ' * (advised <= A_LITTLE)}{theme.name}.", classifier_says(film)]
    elif advised:
        said = [f"I'd say {name} {verdicts[min(level, 2)].format(theme.name)}.", classifier_says(film)]
    elif film.advice and level >= 2 and (ALWAYS_ADVISED[column] or theme.key == "scary"):
        said = [f"Hardly, if at all: {name} carries no warning of {THEMES[column].name}.", classifier_says(film)]
    elif one.basis is Basis.NOTHING:
        said = [f"I don't know: I have nothing on {name} but its title."]
    elif level >= 2 and knows_little(film, one):
        evidence = "genres" if one.basis is Basis.TAGS else "synopsis"
        claim = verdicts[0].format(theme.name)
        said = [f"Little in its {evidence} suggests that {name} {claim}, but that is all I have, so I can't be sure."]
        said.append(instead)
    else:
        source = "Going only by its genres, I'd say" if one.basis is Basis.TAGS else "I'd say"
        doubt = "I can miss things." if level >= 2 and theme.facet in (Facet.WARNING, Facet.SUBJECT) else None
        said = [f"{source} {name} {verdicts[level].format(theme.name)}.", instead, doubt]
    return list(filter(None, said))


def flashing(subject: Subject) -> str:
    if subject.film.flashing_lights:
        return f"A cinema warns of flashing lights in {subject.name}."
    return f"No listing warns of flashing lights in {subject.name}, but not every cinema says, so do check."


def _listed_fact(subject: Subject, words: str) -> str | None:
    if "flash" in words.split() or any(stem in words for stem in ("flashing", "strob", "epilep")):
        return flashing(subject)
    asked = next((name for name in FORMATS if name != "2D" and name.casefold() in words.split()), None)
    if asked is None:
        return None
    if subject.showing is None:
        return f"That depends on the showing of {subject.name}."
    return f"That showing of {subject.name} is {'' if asked in subject.showing.labels else 'not '}listed as {asked}."
