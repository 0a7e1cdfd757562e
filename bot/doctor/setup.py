"""Asks for the token and keys, tries each as `doctor` would, and writes `.env`."""

import asyncio
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from getpass import getpass

import typer
from dotenv import set_key
from pydantic import ValidationError

from bot.clock import Clock
from bot.doctor import core, listings, maps, posts
from bot.doctor.examine import Check
from bot.doctor.finding import Finding, Installation, State
from bot.settings import Settings
from bot.settings.env_file import ENV_FILE
from engine.errors import MatineeError
from providers.memory import MemoryBudget, MemoryCache
from providers.net.http import Http
from providers.showtimes.clusterflick import LONDON


@dataclass(frozen=True, slots=True)
class SetupQuestion:
    setting: str
    prompt: str
    checks: tuple[Check, ...] = ()
    about: str = ""  # The start of the names of the findings that concern it.
    implies: Mapping[str, str] = field(default_factory=dict)
    secret: bool = True


TOKEN = SetupQuestion("telegram_token", "Telegram token, from @BotFather", (core.check_telegram,))
OPTIONAL = (
    SetupQuestion(
        "google_maps_key",
        "Google Maps key, for real transit times",
        (maps.check_places, maps.check_google_travel),
        about="Google",
    ),
    SetupQuestion("x_token", "X bearer token, to read moods from X", (posts.check_posts,), about="X"),
    SetupQuestion("area", "Area, if not London, as 52.52,13.40,25,DE (latitude, longitude, km, country)", secret=False),
)
CONTACT = SetupQuestion(
    "contact", "Your email or web address, with which Wikipedia gives film facts 20 times faster", secret=False
)
OUTSIDE_LONDON = SetupQuestion(
    "international_key",
    "International Showtimes key, for listings there",
    (listings.check_showtimes,),
    implies={"showtimes": "international"},
)
WEBSITES = SetupQuestion(
    "websites",
    "Cinemas' own pages of listings or iCalendar feeds, with commas (few chains have readable ones)",
    (listings.check_showtimes,),
    implies={"showtimes": "website"},
    secret=False,
)


def set_up(current: Settings) -> None:
    print("Press Enter to skip a question, or to keep what is already set. Keys are not shown as you type.")
    answers = _ask(TOKEN, current, {})
    if not (answers or current.telegram_token):
        raise MatineeError("no working token was given, so nothing was written: send /newbot to @BotFather for one")
    for question in OPTIONAL:
        answers |= _ask(question, current, answers)
    if "area" in answers:
        answers |= _ask(OUTSIDE_LONDON, current, answers)
    answers |= _ask(CONTACT, current, answers)
    if sites := _ask(WEBSITES, current, {**answers, **_london_unless_set(current, answers)}):
        others = (
            answers.get("showtimes")
            or current.showtimes
            or ("" if current.area or "area" in answers else "clusterflick")
        )
        answers |= sites | {"showtimes": ",".join(dict.fromkeys([*others.replace(",", " ").split(), "website"]))}
    if "area" in answers and not (current.showtimes or "showtimes" in answers):
        print("  Clusterflick covers only London: set MATINEE_SHOWTIMES to a source for your area.")

    ENV_FILE.touch()
    ENV_FILE.chmod(0o600)
    for setting, value in answers.items():
        set_key(ENV_FILE, variable := f"MATINEE_{setting.upper()}", value, quote_mode="never")
        if os.environ.get(variable, value) not in (value, ""):
            print(f"{variable} is also set in your environment, which wins over {ENV_FILE}.")
    print(f"Wrote {ENV_FILE.resolve()}. Start the bot from this folder with: matinee run")


def _london_unless_set(current: Settings, so_far: Mapping[str, str]) -> dict[str, str]:
    london = f"{LONDON.centre.lat},{LONDON.centre.lon},{LONDON.radius_km},{LONDON.country}"
    return {} if current.area or "area" in so_far else {"area": london}


def _ask(question: SetupQuestion, current: Settings, so_far: Mapping[str, str]) -> dict[str, str]:
    """Ask until an answer works or none is given."""
    prompt = f"{question.prompt}{' [already set]' if getattr(current, question.setting) else ''}: "
    while typed := _read(prompt, secret=question.secret):
        value = re.sub(r"[\s,]+", ",", typed) if question.setting == "area" else typed
        if question is WEBSITES:
            value = re.sub(r"\s+", ",", re.sub(r"\s*([,@])\s*", r"\1", typed))
        answer = {question.setting: value, **question.implies}
        if not re.fullmatch(r"[\w%+/=:.,~@?&#!*()-]+", value, re.ASCII):
            print("  That has a space or another character that cannot be part of it.")
            continue
        try:
            settings = Settings(**{**so_far, **answer})  # type: ignore[arg-type]  # Text, as from the environment.
        except ValidationError as error:
            reason = error.errors()[0]["msg"].removeprefix("Value error, ")
            print(f"  {reason[0].upper()}{reason[1:]}.")
            continue
        findings = asyncio.run(_try(question, settings))
        for finding in findings:
            # A service may quote the key that it refuses.
            detail = finding.detail.replace(typed, "…") if question.secret else finding.detail
            print(f"  {finding.name}: {'not checked: ' if finding.state is State.OFF else ''}{detail}")
            for problem in finding.problems if question is WEBSITES else ():
                print(f"    {problem}")
        if all(finding.state is not State.BROKEN for finding in findings):
            return answer
        if sys.stdin.isatty() and typer.confirm("  Keep it anyway?"):
            return answer
    return {}


def _read(prompt: str, *, secret: bool) -> str:
    try:
        typed = getpass(prompt) if secret and sys.stdin.isatty() else input(prompt)
    except EOFError:
        typed = ""
    if not sys.stdin.isatty():
        print()
    return typed.strip().strip("'\"")


async def _try(question: SetupQuestion, settings: Settings) -> list[Finding]:
    async with Http(contact=settings.contact) as http:
        install = Installation(settings, Clock(settings.now)(), http, None, MemoryCache(), MemoryBudget())
        findings = [finding for check in question.checks for finding in await check(install)]
    return [finding for finding in findings if finding.name.startswith(question.about)]
