"""Gathers the commands, and turns a mistake into one line."""

import gc
import importlib
import io
import os
import pkgutil
import sys

import typer

from bot.cli import commands
from engine.errors import MatineeError


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Three film showings that suit your mood and that you can reach in time.")(lambda: None)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        app.command(found.name.rstrip("_").replace("_", "-"))(module.command)
    return app


def main() -> None:
    os.umask(0o077)  # What is stored is personal, so only its owner may read it.
    # Listings are many small objects with no cycles. Looking them over stops every thread: do it seldom, few at a time.
    gc.set_threshold(20_000, 1, 500)
    # An answer gives the interpreter up at each of many numpy calls, and a refresh would keep it for 5 ms every time.
    sys.setswitchinterval(0.0005)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Titles are in any script, whatever the locale.
    try:
        sys.exit(build_app()(sys.argv[1:] or ["--help"], standalone_mode=False))
    except typer.TyperException as error:
        sys.exit(f"matinee: {error.format_message()}")
    except typer.Abort:
        sys.exit("matinee: stopped")
    except MatineeError as error:
        sys.exit(f"matinee: {error}")
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "torch":
            raise
        from bot.settings.train_extra import HOW_TO_INSTALL  # The settings are slow to import.

        sys.exit(f"matinee: training needs torch: {HOW_TO_INSTALL}")
    except OSError as error:
        sys.exit(f"matinee: {error.filename}: {error.strerror}" if error.filename else f"matinee: {error}")
    finally:
        gc.freeze()  # Or Python would spend half a second tidying memory that is about to be given back.
