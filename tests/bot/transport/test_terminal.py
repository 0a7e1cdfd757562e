from datetime import timedelta

import pytest

from bot.clock import Clock
from bot.messages.event import LOCAL_USER, Trigger
from bot.messages.outcome import Outcome, deferred
from bot.messages.reply import Button, File, Reply
from bot.settings import Settings
from bot.store.queues import jobs
from bot.store.sql.database import open_database
from bot.transport.terminal import TerminalSession
from engine.domain.place import Point

BUTTONS = (
    (Button("More", "more:2"), Button("Book", url="https://cinema.example/1")),
    (Button("Join", url="https://t.me/{bot}?start=g1"),),
)


class Terminal:
    """Keeps the events, and answers each with the next of `outcomes`."""

    def __init__(self, database, downloads):
        self.events, self.outcomes, self.clock = [], [], Clock()
        self.session = TerminalSession(self.respond, database, self.clock, downloads)

    async def respond(self, event):
        self.events.append(event)
        return self.outcomes.pop(0) if self.outcomes else Outcome((Reply("ok"),))

    async def type(self, line, *replies, changes=()):
        if replies:
            self.outcomes.append(Outcome(replies, changes))
        return "\n".join(map(str, await self.session.send(line)))


@pytest.fixture
def terminal(tmp_path):
    with open_database(Settings()) as database:
        yield Terminal(database, tmp_path / "downloads")


async def test_shows_html_as_plain_text_with_numbered_buttons_and_no_control_characters(terminal):
    reply = Reply('<b>A &amp; B</b>\x1b[2J&#27;\u202e <a href="https://x.example">map</a> &lt;i&gt;', BUTTONS)

    assert (
        await terminal.type("hi", reply) == "A & B[2J map (https://x.example) <i>\n  [#1 More] [#2 Book]\n  [#3 Join]"
    )


async def test_a_number_presses_a_button_of_the_last_message_that_had_any(terminal):
    assert await terminal.type("#1") == "There is no button to press yet."
    await terminal.type("hi", Reply("picks", BUTTONS), Reply("a note"))

    assert await terminal.type("#4") == "Press #1 to #3."
    assert await terminal.type("#2") == "Book: https://cinema.example/1"
    await terminal.type("#1")
    assert [(event.trigger, event.name, event.text) for event in terminal.events[1:]] == [(Trigger.BUTTON, "more", "2")]


async def test_files_go_both_ways_and_an_account_is_not_taken_for_one(terminal, tmp_path):
    (tmp_path / "my ratings.csv").write_bytes(b"Alien,5")

    shown = await terminal.type("@'my ratings.csv'", Reply("Yours", file=File("../../out.csv", b"x")))

    assert await terminal.events[0].attachment.read() == b"Alien,5"
    [saved] = (tmp_path / "downloads").iterdir()
    assert (saved.read_bytes(), str(saved) in shown) == (b"x", True)
    assert await terminal.type("@missing.csv") == "There is no such file."
    await terminal.type("@ana.bsky.social")
    assert terminal.events[-1].text == "@ana.bsky.social"


async def test_a_location_is_shared_and_a_bad_one_is_explained(terminal):
    await terminal.type("!at 51.53, -0.11")

    assert terminal.events[0].point == Point(51.53, -0.11)
    for line in ("!at Angel", "!at 91,0", "!at nan,0"):
        assert "latitude" in await terminal.type(line)


async def test_others_can_be_played_in_a_group_join_in_private_and_vote(terminal):
    await terminal.type("!group")
    await terminal.type("/night", Reply("Join in", BUTTONS), Reply("Which?", poll=("Alien", "Heat"), poll_tag="t"))
    for line in ("!vote 1", "!vote 2", "!as Sam", "!vote 2", "#3"):
        await terminal.type(line)

    night, *votes, joined = terminal.events
    assert (night.in_group, night.user_id) == (True, LOCAL_USER)
    assert {(vote.chat_id, vote.text) for vote in votes} == {(night.chat_id, "t")}
    assert [(vote.user_id, vote.votes) for vote in votes[1:]] == [(LOCAL_USER, (1,)), (joined.user_id, (1,))]
    assert (joined.name, joined.text, joined.user_name, joined.in_group) == ("start", "g1", "Sam", False)
    assert joined.chat_id == joined.user_id != LOCAL_USER


async def test_a_job_is_delivered_once_when_it_falls_due(terminal):
    due = terminal.clock() + timedelta(hours=1)
    reminder = deferred(jobs.schedule, key="k", kind="leave", chat_id=LOCAL_USER, user_id=LOCAL_USER, due=due)
    await terminal.type("remind me", Reply("will do"), changes=(reminder,))

    assert await terminal.session.deliver_due() == []
    terminal.clock.advance(timedelta(hours=1))
    assert [len(await terminal.session.deliver_due()) for _ in range(2)] == [1, 0]
    assert (terminal.events[-1].trigger, terminal.events[-1].name) == (Trigger.JOB, "leave")
