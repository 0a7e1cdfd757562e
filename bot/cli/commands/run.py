"""`matinee run`."""


def command() -> None:
    """Serve Telegram until stopped. Ctrl-C or SIGTERM finishes the work in hand first."""
    from functools import partial

    from bot.settings import load_settings
    from bot.transport.telegram.process import run
    from bot.wiring.app import open_app

    run(load_settings(strict=True), partial(open_app, serving=True))
