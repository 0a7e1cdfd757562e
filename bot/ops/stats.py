"""What the paid services charge, at list prices and before any free allowance."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from sqlalchemy import Connection, func, select

from bot.messages.event import Trigger
from bot.store.installation.budget import spent_since
from bot.store.installation.incidents import Incident, counted_since
from bot.store.installation.usage import Use, usage_since
from bot.store.people.preferences import people
from bot.store.queues.jobs import jobs

# By the name that a service has in the budget. One sold by subscription has no price per unit.
DOLLARS_PER_THOUSAND = {"google-geocoding": 5.0, "google-travel": 5.0, "x-posts": 5.0}


def dollars(service: str, units: int) -> float | None:
    price = DOLLARS_PER_THOUSAND.get(service)
    return None if price is None else units * price / 1000


@dataclass(frozen=True, slots=True)
class Cost:
    units: int
    dollars: float | None


@dataclass(frozen=True, slots=True)
class Stats:
    since: date
    people: int
    jobs_waiting: int
    handled: dict[str, int]  # Telegram's events, by kind.
    incidents: dict[str, int]
    picks: dict[str, int]  # offered (answers that had picks), taken, rated, liked
    costs: dict[str, Cost]

    def __str__(self) -> str:
        offered, taken, rated, liked = (self.picks[use.name.lower()] for use in Use)
        kinds = ", ".join(f"{total:,} {kind}" for kind, total in self.handled.items() if total)
        lines = {
            "Since": f"{self.since} (UTC)",
            "People known": f"{self.people:,}",
            "Jobs waiting": f"{self.jobs_waiting:,}",
            "Events handled": f"{sum(self.handled.values()):,}" + (f" ({kinds})" if kinds else ""),
            **{name.capitalize(): f"{total:,}" for name, total in self.incidents.items()},
            "Answers with picks": f"{offered:,}",
            "Picks taken": f"{taken:,}" + (f" ({taken / offered:.0%} of answers)" if offered else ""),
            "Picks liked": f"{liked:,}" + (f" ({liked / rated:.0%} of {rated:,} rated)" if rated else ""),
            **{
                service: f"{cost.units:,} units" + ("" if cost.dollars is None else f", ${cost.dollars:,.2f}")
                for service, cost in self.costs.items()
            },
            "Cost": f"${sum(cost.dollars or 0 for cost in self.costs.values()):,.2f} at list prices, "
            "before free allowances and subscriptions",
        }
        return "\n".join(f"{name:<25}{value}" for name, value in lines.items())


def gather_stats(connection: Connection, since: date) -> Stats:
    counted = counted_since(connection, since)
    usage = usage_since(connection, datetime.combine(since, time(), UTC))
    return Stats(
        since,
        people=connection.execute(select(func.count()).select_from(people)).scalar_one(),
        jobs_waiting=connection.execute(select(func.count()).select_from(jobs)).scalar_one(),
        handled={trigger.value: counted.get(trigger, 0) for trigger in Trigger},
        incidents={incident.value: counted.get(incident, 0) for incident in Incident},
        picks={use.name.lower(): total for use, total in usage.items()},
        costs={name: Cost(units, dollars(name, units)) for name, units in spent_since(connection, since).items()},
    )
