from datetime import UTC, datetime, timedelta

from bot.messages.outcome import deferred
from bot.ops.stats import gather_stats
from bot.store.installation import incidents
from bot.store.installation.budget import StoredBudget
from bot.store.installation.usage import Use, count_use

NOW = datetime(2027, 1, 8, 19, tzinfo=UTC)


async def test_reports_use_cost_and_the_share_of_picks_taken_and_liked(database):
    uses = [Use.OFFERED] * 10 + [Use.TAKEN] * 4 + [Use.RATED] * 2 + [Use.LIKED]
    await database.write(
        *(deferred(count_use, use, NOW) for use in uses), deferred(incidents.count, "text", NOW.date())
    )
    await database.write(deferred(count_use, Use.TAKEN, NOW - timedelta(days=1)))
    budget = StoredBudget(database, lambda: NOW, {}, 1)
    await budget.spend("google-travel", 300)
    await budget.spend("serpapi", 8)

    shown = " ".join(str(await database.read(gather_stats, NOW.date())).split())

    for expected in ("1 (1 text)", "4 (40% of answers)", "1 (50% of 2 rated)", "serpapi 8 units", "Cost $1.50"):
        assert expected in shown
