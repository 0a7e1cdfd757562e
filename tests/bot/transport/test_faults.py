from tests.support.faults import survive_faults


async def test_no_message_rating_or_reminder_is_lost_or_applied_twice_through_kills_and_failures(
    database_url, tmp_path
):
    workers = 3 if database_url.startswith("postgres") else 1

    report = await survive_faults(database_url, tmp_path / "home", conversations=20, kills=3, workers=workers, seed=7)

    assert report.problems == []
