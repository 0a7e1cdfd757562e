"""The findings, for a person and for a script."""

from collections.abc import Sequence
from dataclasses import asdict

from bot.doctor.finding import Finding, State

_PROBLEMS_SHOWN = 5


def broken(findings: Sequence[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.name for finding in findings if finding.state is State.BROKEN))


def report_json(findings: Sequence[Finding]) -> dict[str, object]:
    return {"ok": not broken(findings), "checks": [asdict(finding) for finding in findings]}


def report_text(findings: Sequence[Finding]) -> str:
    width = max(len(finding.name) for finding in findings)
    lines = []
    for finding in findings:
        state = finding.state.upper() if finding.state is State.BROKEN else finding.state
        more = [f"cannot filter by {', '.join(finding.unsupported)}"] if finding.unsupported else []
        more += finding.problems[:_PROBLEMS_SHOWN]
        if (hidden := len(finding.problems) - _PROBLEMS_SHOWN) > 0:
            more.append(f"and {hidden} more, which --json lists")
        head = f"{state:8}{finding.topic:11}{finding.name:{width}}  "
        lines += [head + finding.detail, *(" " * len(head) + line for line in more)]
    verdict = f"To mend: {', '.join(names)}." if (names := broken(findings)) else "Nothing is broken."
    return "\n".join([*lines, "", verdict])
