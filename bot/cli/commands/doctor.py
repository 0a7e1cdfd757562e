"""`matinee doctor`: what works, what is off, and how to mend the rest."""

import json
from typing import Annotated

import typer


def command(as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False) -> None:
    """Try each configured service, and say how to mend what is broken."""
    import asyncio

    from bot.doctor.examine import examine
    from bot.doctor.finding import Finding, State
    from bot.doctor.report import broken, report_json, report_text
    from bot.ops.logs import start_logging
    from bot.settings import NAMES, read_settings
    from bot.settings.env_file import ignored_settings
    from engine.errors import MatineeError

    problems, findings = [], []
    try:
        problems += ignored_settings(NAMES)
        settings = read_settings()
    except MatineeError as error:
        problems.append(str(error))
    else:
        start_logging(settings, quiet=True)
        findings = asyncio.run(examine(settings))
    findings = [*(Finding("settings", "Settings", State.BROKEN, problem) for problem in problems), *findings]
    typer.echo(json.dumps(report_json(findings)) if as_json else report_text(findings))
    raise typer.Exit(1 if broken(findings) else 0)
