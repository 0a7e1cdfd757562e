"""`matinee programme`."""

from typing import Annotated

import typer


def command(as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False) -> None:
    """Show every listing of the source as it was understood."""
    import asyncio
    import json

    from bot.cli.local import local_turn
    from bot.transport.screen import ShownMessage
    from bot.views.wording import titled
    from engine.domain.programme import Programme

    async def load() -> Programme:
        async with local_turn() as turn:
            return turn.snapshot.programme

    programme = asyncio.run(load())
    for entry in programme.entries:
        cinema, films = programme.cinemas[entry.cinema_id].name, [programme.films[id] for id in entry.film_ids]
        if as_json:
            named = [{"title": film.title, "year": film.year, "id": film.id} for film in films]
            print(
                json.dumps({"cinema": cinema, "listed_title": entry.listed_title, "kind": entry.kind, "films": named})
            )
        else:
            print(ShownMessage(f"{cinema}: {entry.listed_title} → {' + '.join(map(titled, films)) or entry.kind}"))
    for line in (*programme.notes, *(credit.text for credit in programme.credits)):
        typer.echo(line, err=True)
