"""Hello and help."""

from dataclasses import replace

from bot.messages.reply import Reply
from bot.views.wording import TONIGHT, footnotes, press, say, text
from engine.domain.place import Place
from engine.domain.programme import Programme
from engine.language import foreign

HELP = say(
    "Tell me where you are, when you are free and how you feel, all in one message if you like:",
    "<i>long day, something funny near the station after 8, walking</i>",
    "",
    "Then refine it: <i>later</i>, <i>closer</i>, <i>no horror</i>, <i>under two hours</i>, <i>with my 6-year-old</i>.",
    "Or ask: <i>is the second one scary?</i>, <i>which is shorter?</i>, <i>where is Wicked on tomorrow?</i>",
    "",
    "/tonight starts afresh, and in a group plans a night for everyone",
    "/browse, /week and /cinemas list what is on, and where",
    "/plans shows what you are going to, to change or cancel",
    "/like TITLE finds films with the same feel",
    "/rate, /import and /taste teach me your taste, and show it",
    "/watchlist tells you when a film comes near",
    "/settings keeps your places, limits, access needs and subjects to avoid",
    "/connect lets me read your mood from your posts",
    "/privacy, /export and /forget",
    buttons=[[TONIGHT]],
)
_ONWARDS = [[TONIGHT, press("Help", "help")]]
UNKNOWN_COMMAND = say("I don't know that command. You can just tell me where you are and when.", buttons=_ONWARDS)
WORDS_ONLY = say("I can only read words, locations and exported ratings. Where are you, and when?", buttons=_ONWARDS)
ALL_RIGHT = say("All right.", buttons=[[TONIGHT]])
TAP_IT = say("If I asked you something, tap its button. Or just tell me what you are after.")
ENJOY = say("Enjoy the film! I'm here when you want another.")
ANY_TIME = say("Any time. I'm here when you want a film.", buttons=[[TONIGHT]])


def english_only(language: str | None) -> Reply:
    return say(text(foreign.english_only(language), 400))


def hello(programme: Programme) -> Reply:
    greeting = say(
        "Hello! I find three films that suit your mood and that you can get to in time.",
        "",
        "Where are you? Add when you are free, or what you fancy, if you like. /help shows more.",
        footnotes(programme.notes, ()),
    )
    return replace(greeting, asks_location=True)


def hello_again(place: Place) -> Reply:
    return say(
        f"Hello again! What do you fancy? I'll look near {text(place.name)}, unless you name another place.",
        buttons=[[TONIGHT]],
    )
