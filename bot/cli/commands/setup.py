"""`matinee setup`."""


def command() -> None:
    """Ask for the Telegram token and any keys, check each, and write them to .env."""
    from bot.doctor.setup import set_up
    from bot.ops.logs import start_logging
    from bot.settings import load_settings

    settings = load_settings()
    start_logging(settings, quiet=True)
    set_up(settings)
