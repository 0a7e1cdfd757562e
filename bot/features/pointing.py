"""Messages that are about a film already shown or named: questions, comparisons, choices, "not that", "but later"."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features import watchlist
from bot.features.cards import open_card
from bot.messages.reply import Reply
from bot.services.answering import answer, disclose, own_member, with_care
from bot.services.browsing import list_showings
from bot.services.conversation import references
from bot.services.conversation.film_questions import answer_question, best_showing, compare_films, with_phrases
from bot.services.conversation.implied_references import only_points, with_implied_reference
from bot.services.conversation.references import Meant
from bot.services.conversation.understanding import handle_request, take_in
from bot.services.groups.guest_needs import update_nights
from bot.services.plans.plan_requests import ABOUT_PLANS
from bot.services.turn import Feature, StaleButtonError, Turn
from bot.services.viewings import note, note_remarks
from bot.store.people.dialogues import Focus
from bot.views.questions import answers, which
from bot.views.wording import titled
from engine.domain.cinema_day import cinema_day
from engine.domain.request import Window, Wishes
from engine.language.change import Change, Intent, Nudge, Question, Reference, Stance
from engine.language.draft import combined
from engine.language.wishes.lexicon import meaning_of

feature = Feature()

MOST_OPTIONS = 10
_ABOUT_FILMS = (Intent.ASK, Intent.COMPARE)

Found = Sequence[tuple[Reference, Meant]]


async def respond(turn: Turn, change: Change, text: str = "") -> list[Reply]:
    """Answer any message, once it is known what its "it", "there" and "the second one" are."""
    turn.need_listings()
    if not change.wishes.sensitive or Nudge.ALLOW_SENSITIVE in change.nudges:
        return await _respond(turn, change, text)
    disclose(turn, change.wishes.sensitive)  # It may come with a question or a choice, and is heeded all the same.
    replies = await _respond(turn, change, text)
    return replies if turn.dialogue.sympathised else with_care(turn, replies)


async def _respond(turn: Turn, change: Change, text: str) -> list[Reply]:
    change, found = with_implied_reference(turn, change, text), list[tuple[Reference, Meant]]()
    for reference in change.references:
        films, sure = references.pointed_at(turn, reference)
        options = films or references.talked_of(turn)
        if sure:
            found += [(reference, one) for one in films]
        elif not films and change.intent is Intent.ASK and change.question and change.question.titles:
            continue  # "Who's the guy in A Real Pain, the tall one?"
        elif (
            not films and change.intent is Intent.ASK and (film := references.only_one_with(turn, change.wishes.people))
        ):
            found.append((reference, film))
        elif not films and _describes_a_wish(change, reference):
            change = _as_a_description(change, reference)
        elif not films and reference.words and (film := references.on_elsewhere(turn, reference.words)):
            found.append((reference, film))
        elif change.intent in (*ABOUT_PLANS, Intent.COMPARE):
            continue  # "It" is the plan, and "the oldest" is what is to be found out.
        elif options or change.intent is not Intent.RECOMMEND or only_points(change):
            return [_ask_which(turn, change, reference, options)]
    change = replace(change, references=())
    seen = [await note(turn, one.film, each.stars) for each, one in found if each.stance is Stance.SEEN]
    meant = [(each, one) for each, one in found if each.stance is not Stance.SEEN]
    if change.intent in _ABOUT_FILMS:
        asked = [one for each, one in meant if each.stance is not Stance.REFUSED] or [one for _, one in found]
        return [*seen, *await note_remarks(turn, change), *await _question(turn, change, asked, text)]
    if change.intent is Intent.REMIND:
        added = [watchlist.add(turn, one.film) for _, one in meant]
        added += [watchlist.add_titled(turn, title) for title in sorted(change.wishes.titles)]
        return [reply for replies in (seen, *added) for reply in replies]
    if len(meant) == 1 and meant[0][0].is_cinema:
        there = meant[0][1]
        turn.remember(focus=replace(turn.dialogue.focus, film=there.ids))
        if change.intent is Intent.WHATS_ON and there.showing and not change.window:  # On the day that is in view.
            change = replace(change, window=Window(*cinema_day(there.showing.starts)))
    change, chosen = _with_names(turn, change, meant)
    if chosen:
        return [*seen, *await note_remarks(turn, change), *await _showing_of(turn, chosen, change)]
    if seen and change.is_empty:
        return [*seen, *(await answer(turn) if turn.dialogue.shown else ())]
    return [*seen, *await handle_request(turn, change, text)]


@feature.button("meant")
async def meant_this(turn: Turn) -> list[Reply]:
    return await resume(turn, turn.chosen(references.recalled(turn, turn.dialogue.films)))


async def resume(turn: Turn, chosen: Meant) -> list[Reply]:
    """Carry on with the message that was unclear, whose first reference now means `chosen`."""
    if not ((change := turn.dialogue.pending) and change.references):
        raise StaleButtonError
    listed, (unclear, *others) = references.shown(turn), change.references
    turn.remember(focus=replace(turn.dialogue.focus, film=chosen.ids))
    positions = (listed.index(chosen),) if chosen in listed else ()
    clear = Reference(unclear.stance, positions, is_cinema=unclear.is_cinema, stars=unclear.stars)
    return await respond(turn, replace(change, references=(clear, *others)))


def _describes_a_wish(change: Change, reference: Reference) -> bool:
    """ "The pope one" is a film to look for, if it fits none of those that were shown."""
    looks_for_one = change.intent in (Intent.RECOMMEND, Intent.CHOOSE) and reference.stance is not Stance.SEEN
    return looks_for_one and bool(reference.words) and not reference.is_cinema


def _as_a_description(change: Change, reference: Reference) -> Change:
    meaning = meaning_of(reference.words)
    wishes = combined([change.wishes, meaning.avoid if reference.stance is Stance.REFUSED else meaning.want])
    return replace(change, wishes=wishes, intent=Intent.RECOMMEND)


def _ask_which(turn: Turn, change: Change, unclear: Reference, options: Sequence[Meant]) -> Reply:
    if not options:
        return which.NO_CINEMA_IN_VIEW if unclear.is_cinema else which.NO_FILM_IN_VIEW
    options = [one for one in options if one.showing or not unclear.is_cinema][:MOST_OPTIONS]
    rest = (each for each in change.references if each is not unclear)
    turn.remember(pending=replace(change, references=(unclear, *rest), mood_text=""), awaiting="which")
    serial = turn.offer(films=tuple(one.ids for one in options))
    pairs = [(one.film, one.showing) for one in options]
    return which.which_one(pairs, turn.snapshot.programme, serial, turn.now, cinema=unclear.is_cinema)


async def _question(turn: Turn, change: Change, pointed: Sequence[Meant], text: str) -> list[Reply]:
    question, films = with_phrases(change.question or Question(), text), list(pointed)
    for title in question.titles or sorted(change.wishes.titles):
        if not (found := references.named(turn, title)) and not (pointed and change.intent is Intent.ASK):
            return [answers.unknown_film(title)]
        films += found
    films = list({one.ids: one for one in films}.values())
    if change.intent is Intent.ASK:
        told = await answer_question(turn, films, question, change)
        listed = await _in_format(turn, films, change.wishes)
        return listed if listed and not films[0].showing and len(question.topics) == 1 else [*told, *listed]
    if len(films) < 2:  # "Is it better than Conclave?", "is the second the shortest?", "which is closer?"
        current = references.in_view(turn) if films else None
        others = references.side_by_side(turn) or references.shown(turn)
        others = [current] if current and current.film.id != films[0].film.id else others
        films += [one for one in others if not films or one.film.id != films[0].film.id]
    if len(films) < 2:
        return await answer_question(turn, films, question) if films else [which.WHICH_TWO]
    return await compare_films(turn, films, question)


async def _in_format(turn: Turn, films: Sequence[Meant], asked: Wishes) -> list[Reply]:
    """After "is it in IMAX?", the showings that are, unless this is one."""
    if len(films) != 1 or not asked.formats or (films[0].showing and asked.formats & {*films[0].showing.labels}):
        return []
    member, subject = await own_member(turn), Wishes(titles=frozenset({films[0].film.title}), formats=asked.formats)
    focus, listed = turn.dialogue.focus, turn.dialogue.shown
    reply = list_showings(turn, member, turn.snapshot.browser.showtimes(member, subject, turn.now), subject)
    turn.remember(focus=focus, shown=turn.dialogue.shown or listed)
    return [reply]


def _with_names(turn: Turn, change: Change, found: Found) -> tuple[Change, Meant | None]:
    """The change with names in place of its references, and the one film that it chooses, if it does."""
    wishes, cinemas, wanted = change.wishes, turn.snapshot.programme.cinemas, []
    another_kind = wishes.described or wishes.genres or Nudge.SHORTER in change.nudges  # "That, but funnier"
    for reference, one in found:
        refused = reference.stance is Stance.REFUSED
        if reference.is_cinema and one.showing:
            name = {cinemas[one.showing.cinema_id].name}
            wishes = (
                replace(wishes, no_cinemas=wishes.no_cinemas | name)
                if refused
                else replace(wishes, cinemas=wishes.cinemas | name)
            )
        elif refused:
            wishes = replace(wishes, no_titles=wishes.no_titles | {one.film.title})
        elif reference.stance is Stance.LIKE or (another_kind and change.intent is Intent.RECOMMEND):
            wishes = replace(wishes, like=titled(one.film))
        else:
            wanted.append(one)
    if change.intent is Intent.CHOOSE and not wanted and len(wishes.titles) == 1:
        wanted = [
            one for one in references.named(turn, min(wishes.titles)) if one.film.id in turn.snapshot.programme.films
        ]
    change = replace(
        change, wishes=wishes, intent=Intent.RECOMMEND if change.intent is Intent.CHOOSE else change.intent
    )
    if change.intent is Intent.RECOMMEND and len(wanted) == 1:
        return replace(change, wishes=replace(wishes, titles=frozenset())), wanted[0]
    return replace(change, wishes=replace(wishes, titles=wishes.titles | {one.film.title for one in wanted})), None


async def _showing_of(turn: Turn, chosen: Meant, change: Change) -> list[Reply]:
    """Its card: as it was shown, or at the best showing for what else the message says."""
    change = replace(change, ratings=(), seen=(), mood_text="")
    if Nudge.ELSEWHERE in change.nudges and chosen.showing and not change.wishes.cinemas:
        here = turn.snapshot.programme.cinemas[chosen.showing.cinema_id].name
        change = replace(change, wishes=replace(change.wishes, no_cinemas=change.wishes.no_cinemas | {here}))
    if chosen.showing and change.is_empty:
        return await open_card(turn, chosen.showing.id)
    replies, listed, subject = (
        await update_nights(turn, change),
        turn.dialogue.shown,
        Wishes(titles=frozenset({chosen.film.title})),
    )
    if not change.is_empty:
        turn.remember(shown=(chosen.showing.id,) if chosen.showing else listed)  # "Later" is later than this one.
        question = await take_in(turn, change, "")
        turn.remember(shown=listed)
        if question:
            turn.ask_for(wishes=replace(turn.dialogue.request.wishes, titles=subject.titles))
            return [*replies, *question]
    member = await own_member(turn)
    best = next(iter((await best_showing(turn, member, chosen.film)).picks), None)
    if best and best.as_wished:
        replies += await open_card(turn, best.showing.id)
        turn.remember(focus=replace(turn.dialogue.focus, retimed=True))
        return replies
    subject = replace(subject, formats=change.wishes.formats, cinemas=change.wishes.cinemas)
    replies.append(list_showings(turn, member, turn.snapshot.browser.showtimes(member, subject, turn.now), subject))
    turn.remember(focus=Focus(Meant(chosen.film).ids))
    return replies
