"""Use, cost and how the picks were received, from daily counts that name nobody."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from sqlalchemy import Connection, func, select

from bot.ops.costs import dollars
from bot.runtime.event import Trigger
from bot.store.budget import spent_since
from bot.store.jobs import jobs
from bot.store.people import people
from bot.store.tallies import Mishap, counted_since
from bot.store.usage import Use, usage_since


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
    mishaps: dict[str, int]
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
            **{name.capitalize(): f"{total:,}" for name, total in self.mishaps.items()},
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
        mishaps={mishap.value: counted.get(mishap, 0) for mishap in Mishap},
        picks={use.name.lower(): total for use, total in usage.items()},
        costs={name: Cost(units, dollars(name, units)) for name, units in spent_since(connection, since).items()},
    )
