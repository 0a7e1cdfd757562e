"""Film facts from Wikidata and Wikipedia, and the credit that Wikipedia's text needs."""

from urllib.parse import quote

from engine.domain.film import Film
from engine.domain.place import Credit

CREDIT = Credit("Adapted from Wikipedia (CC BY-SA 4.0)", "https://en.wikipedia.org")
ARTICLE = "wikipedia:"  # Starts the alias of a film whose overview is that article's lead.


def credit_for(film: Film) -> Credit | None:
    """`CREDIT`, linked to the film's own article, if its overview came from there."""
    for alias in film.aliases:
        if alias.startswith(ARTICLE):
            return Credit(CREDIT.text, f"{CREDIT.url}/wiki/{article_path(alias.removeprefix(ARTICLE))}")
    return None


def article_path(article: str) -> str:
    return quote(article.replace(" ", "_"), safe="")
