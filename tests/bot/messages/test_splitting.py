import html

from hypothesis import given
from hypothesis import strategies as st

from bot.messages.markup import split_html
from bot.messages.reply import Button, File, Reply
from bot.messages.splitting import split_reply
from tests.support.bot_api import units, visible_text

TAGS = [("<b>", "</b>"), ("<i>", "</i>"), ('<a href="https://example.org/?a=1&amp;b">', "</a>"), ("", "")]
MARKUP = st.recursive(
    st.text("ab <&>\n🎬'", max_size=30).map(html.escape),
    lambda inner: st.tuples(st.sampled_from(TAGS), st.lists(inner)).map(lambda part: "".join(part[1]).join(part[0])),
)


@given(MARKUP, st.integers(2, 40))
def test_each_piece_is_valid_and_fits_and_no_word_is_lost(markup, limit):
    pieces = [visible_text(piece) for piece in split_html(markup, limit)]

    assert all(units(piece) <= limit for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(visible_text(markup).split())


def test_a_caption_that_is_too_long_goes_before_its_file():
    picture, buttons = File("a.png", b"x"), ((Button("More", "more"),),)

    text, file = split_reply(Reply("a" * 1025, buttons, file=picture), chat_id=1)

    assert (text.html, text.file, file.html, file.file, file.buttons) == ("a" * 1025, None, "", picture, buttons)


def test_a_poll_is_cut_to_its_limits():
    [poll] = split_reply(Reply("🎬" * 200, poll=("🎬" * 60,) * 13), chat_id=-1)

    assert (units(poll.html), units(poll.poll[0]), len(poll.poll)) == (299, 99, 12)
