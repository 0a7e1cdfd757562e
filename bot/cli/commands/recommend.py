"""`matinee recommend`."""

from typing import Annotated

import typer

from engine.domain.place import Mode


def command(
    text: Annotated[list[str] | None, typer.Argument(help="Read as a chat message is. Options win over it.")] = None,
    at: Annotated[str | None, typer.Option(metavar="PLACE|LAT,LON", help="Where you are.")] = None,
    when: Annotated[str | None, typer.Option(metavar="PHRASE", help='Such as "after 8" or "sat 7ish".')] = None,
    by: Annotated[Mode | None, typer.Option(case_sensitive=False, help="Default: transit.")] = None,
    within: Annotated[int | None, typer.Option(min=1, max=600, metavar="MINUTES", help="Default: 30.")] = None,
    post: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="A recent post, read for mood.")] = None,
    like: Annotated[str | None, typer.Option(metavar="TITLE", help="A film whose feel you want.")] = None,
    count: Annotated[int, typer.Option(min=1, max=200, help="How many films.")] = 3,
    explain: Annotated[bool, typer.Option("--explain", help="Show the funnel and every reason.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Answer one fresh request, with the taste and settings of the person in `matinee chat`."""
    import asyncio
    import json

    from bot.cli.recommending import Options, recommend
    from bot.messages.markup import plain_text
    from bot.services.answering import kept_away
    from bot.transport.screen import ShownMessage
    from bot.views.picks.answer import answer
    from bot.views.picks.answer_json import answer_json
    from bot.views.picks.avoided import with_care
    from bot.views.picks.card import why
    from bot.views.wording import counted

    options = Options(" ".join(text or ()), at, when, by, within, post or [], like, count)
    turn, member, found = asyncio.run(recommend(options))
    if as_json:
        print(json.dumps(answer_json(found, member, turn.snapshot.programme, turn.now), indent=2))
        return
    reply = answer(found, member, turn.snapshot.programme, turn.now, "", offer_round=False)
    reply = with_care(reply, kept_away(turn), first_time=True)
    print(ShownMessage(plain_text(reply.html, with_links=True)))
    for offer in found.offers:
        print(f"{offer.label}: {counted(offer.films, 'film')}.")
    if explain:
        print(f"\n{'Stage':<12}{'Films':>6}{'Showings':>10}")
        print(*(f"{each.stage:<12}{each.films:>6}{each.showings:>10}" for each in found.funnel), sep="\n")
        print(*(f"\n{ShownMessage(plain_text(why(pick).html))}" for pick in found.picks), sep="\n")
