"""A group chat whose members go through a group night."""

from bot.store.people.parties import find_night


class GroupChat:
    def __init__(self, bot, size):
        self.bot, self.chat = bot, bot.telegram.group()
        self.members = [bot.person(f"<b>Pal{number}") for number in range(size)]
        self.host = self.members[0].inside(self.chat)

    async def join(self, member, answer):
        await member.inside(self.chat).press("Join")
        return await member.say(answer)

    async def gather(self, *answers, asking="/tonight after 8"):
        await self.host.say(asking)
        for member, answer in zip(self.members, answers, strict=False):
            assert "You are in" in await self.join(member, answer)
        return await self.host.press("Find showings")

    async def options(self):
        night = await self.bot.database.read(find_night, self.bot.now, chat_id=self.chat.id)
        table = self.bot.snapshot.recommender.table
        assert night.options
        return [table.showings[table.row_of[id]] for id in night.options]

    async def vote(self, member, option, poll=None):
        return await self.members[member].inside(self.chat).vote(option, poll)

    async def highest_age(self):
        return max(showing.certificate.minimum_age for showing in await self.options())

    @property
    def transcript(self):
        return "\n".join(f"{message.text} {message.poll} {message.labels}" for message in self.chat.history)
