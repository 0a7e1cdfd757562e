"""The common questions and comparisons, as buttons. Typed ones arrive through `pointing`."""

from bot.messages.reply import Reply
from bot.services.conversation.film_questions import answer_question, compare_films
from bot.services.conversation.references import Meant, shown
from bot.services.conversation.understanding import handle_request
from bot.services.turn import Feature, StaleButtonError, Turn, one_of
from bot.services.viewings import known_film
from bot.views.picks import card, content
from bot.views.questions import comparison
from bot.views.wording import MY_PICKS, say
from engine.domain.film import Film
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Question

feature = Feature()


@feature.button("ask")
async def ask(turn: Turn) -> list[Reply]:
    topic, film_id, showing_id = turn.parts(3)
    film, showing = _film(turn, film_id), turn.snapshot.browser.showing(showing_id)
    meant = Meant(film, showing if showing and showing.film_id == film.id else None)
    return await answer_question(turn, [meant], Question((one_of({str(one): one for one in card.ASKED}, topic),)))


@feature.button("warnings")
async def warnings(turn: Turn) -> list[Reply]:
    film = _film(turn, turn.event.text)
    fingerprint = turn.snapshot.recommender.models.fingerprints.of(film)
    return [say(content.all_warnings(film, fingerprint), buttons=[[MY_PICKS]])]


@feature.button("compare")
async def compare(turn: Turn) -> list[Reply]:
    if len(films := shown(turn)) < 2:
        raise StaleButtonError
    if not turn.event.text:
        return [comparison.BY_WHAT]
    return await compare_films(turn, films, one_of(comparison.COMMON, turn.event.text))


@feature.button("film-times")
async def times(turn: Turn) -> list[Reply]:
    titles = frozenset({_film(turn, turn.event.text).title})
    return await handle_request(turn, Change(intent=Intent.WHERE, wishes=Wishes(titles=titles)))


def _film(turn: Turn, film_id: str) -> Film:
    return turn.snapshot.programme.films.get(film_id) or known_film(turn, film_id)
