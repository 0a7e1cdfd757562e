import pytest

from engine.domain.film import Film
from engine.domain.listing import Cinema
from engine.domain.place import Point
from engine.domain.programme import Programme
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse
from tests.engine.language.corpus import NOW

SHOWING = {
    "Nosferatu": ("Robert Eggers", "Lily-Rose Depp"),
    "A Complete Unknown": ("James Mangold", "Timothée Chalamet"),
    "Paddington in Peru": ("Dougal Wilson", "Hugh Bonneville"),
    "Mufasa: The Lion King": ("Barry Jenkins",),
    "Sonic the Hedgehog 3": ("Jeff Fowler",),
    **dict.fromkeys(["Wicked", "Here", "Flow", "Companion", "Saturday Night", "September 5", "2073"], ()),
    **dict.fromkeys(["Hard Truths", "A Real Pain", "Wolf Man", "Moana 2", "The Brutalist", "Conclave"], ()),
}
KNOWN = ["Arrival", "Lady Bird", "Her", "Scary Movie", "Bad Day", "Date Night", "The Lion King", "Victoria"]
CINEMAS = [
    ("Rio Cinema", "", "107 Kingsland High Street, Dalston"),
    ("The Castle Cinema", "", "Brooksby's Walk, Homerton"),
    ("Hackney Picturehouse", "Picturehouse", "270 Mare Street, Hackney"),
    ("ODEON Luxe & Dine Islington", "Odeon", "Esther Anne Place, Islington"),
    ("Curzon Victoria", "Curzon", "58 Victoria Street"),
]


@pytest.fixture(scope="session")
def vocabulary():
    films = {title: Film(title, title, directors=names[:1], cast=names[1:]) for title, names in SHOWING.items()}
    cinemas = {
        name: Cinema(name, name, Point(51.5, -0.1), "Europe/London", address, chain) for name, chain, address in CINEMAS
    }
    return Vocabulary.of(Programme(cinemas, films, (), (), NOW), [Film(title, title) for title in KNOWN])


@pytest.fixture(scope="session")
def read(vocabulary):
    return lambda text: parse(text, NOW, vocabulary)


# Without the encoder, the tagger misreads these. Strictly so: one that a new training mends must leave the list.
MISREAD = ("go with the flow", "sat in the sun", "paddingtn sun morning?")


@pytest.fixture(autouse=True)
def known_misreadings(request):
    parameters = getattr(request.node, "callspec", None) and request.node.callspec.params
    if parameters and getattr(parameters.get("example"), "text", parameters.get("text")) in MISREAD:
        request.applymarker(pytest.mark.xfail(strict=True))
