"""Telegram's HTML as plain text, and in pieces that fit a message."""

import html
import re

TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(?:\s[^<>]*)?>")
LINK = re.compile(r"""<a\s+href=["']([^"'<>]*)["']\s*>(.*?)</a>""", re.DOTALL)
TOKEN = re.compile(rf"{TAG.pattern}|&#?\w+;|.", re.DOTALL)


def plain_text(markup: str, *, with_links: bool = False) -> str:
    return html.unescape(TAG.sub("", LINK.sub(r"\2 (\1)", markup) if with_links else markup))


def length(text: str) -> int:
    """In UTF-16 units, as Telegram's clients count."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def split_html(markup: str, limit: int) -> list[str]:
    """Cut at the last line break or space that fits. Tags open at a cut are closed, and opened again after it."""
    if length(markup) <= limit:
        return [markup]
    tokens = list(TOKEN.finditer(markup))
    pieces: list[str] = []
    opened: list[re.Match[str]] = []
    start = 0
    while start < len(tokens):
        end = _cut(tokens, start, limit)
        piece = "".join(token[0] for token in (*opened, *tokens[start:end]))
        for tag in (token for token in tokens[start:end] if token[2]):
            opened = opened[:-1] if tag[1] else [*opened, tag]
        if plain_text(piece).strip():
            pieces.append(piece + "".join(f"</{tag[2]}>" for tag in reversed(opened)))
        start = end
    return pieces or [""]


def _cut(tokens: list[re.Match[str]], start: int, limit: int) -> int:
    used = 0
    breaks: dict[str, int] = {}
    for index in range(start, len(tokens)):
        token = tokens[index]
        used += 0 if token[2] else length(html.unescape(token[0]))
        if used > limit:
            return breaks.get("\n") or breaks.get(" ") or max(index, start + 1)
        if token[0] in "\n " and used > limit // 2:
            breaks[token[0]] = index + 1
    return len(tokens)
