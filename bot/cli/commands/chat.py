"""`matinee chat`."""


def command() -> None:
    """Talk to the bot in this terminal. A line is a message, #N presses a button, and !help lists the rest."""
    import asyncio

    from bot.clock import Clock
    from bot.ops.logs import start_logging
    from bot.settings import load_settings
    from bot.store.pruning import prune
    from bot.store.sql.database import open_database
    from bot.transport.console import converse
    from bot.transport.terminal import TerminalSession
    from bot.wiring.app import open_app

    settings = load_settings()
    clock = Clock(settings.now)
    start_logging(settings, quiet=True)

    async def chat() -> None:
        with open_database(settings) as database:
            await database.transact(prune, clock())
            async with open_app(settings, database, clock, serving=False) as app:
                await converse(TerminalSession(app.respond, database, clock, settings.home / "downloads"))

    asyncio.run(chat())
