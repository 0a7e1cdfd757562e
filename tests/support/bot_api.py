"""The Bot API's rules and limits, for the methods that Matinee calls. `check` raises what Telegram would answer."""

import html
import json
import re
from urllib.parse import urlsplit

SENDING = {
    "chat_id",
    "message_thread_id",
    "reply_markup",
    "disable_notification",
    "protect_content",
    "reply_parameters",
}
TEXT = {"text", "parse_mode", "link_preview_options"}
METHODS = {  # The required parameters, and the others.
    "getMe": (set(), set()),
    "getUpdates": (set(), {"offset", "limit", "timeout", "allowed_updates"}),
    "setWebhook": ({"url"}, {"secret_token", "allowed_updates", "max_connections", "drop_pending_updates"}),
    "deleteWebhook": (set(), {"drop_pending_updates"}),
    "getWebhookInfo": (set(), set()),
    "setMyCommands": ({"commands"}, {"scope", "language_code"}),
    "getFile": ({"file_id"}, set()),
    "answerCallbackQuery": ({"callback_query_id"}, {"text", "show_alert"}),
    "sendMessage": ({"chat_id", "text"}, SENDING | TEXT),
    "editMessageText": ({"chat_id", "message_id", "text"}, TEXT | {"reply_markup"}),
    "sendPhoto": ({"chat_id", "photo"}, SENDING | {"caption", "parse_mode"}),
    "sendDocument": ({"chat_id", "document"}, SENDING | {"caption", "parse_mode"}),
    "sendPoll": ({"chat_id", "question", "options"}, SENDING | {"is_anonymous", "allows_multiple_answers"}),
}
JSON_FIELDS = {
    "scope",
    "reply_markup",
    "link_preview_options",
    "allowed_updates",
    "commands",
    "options",
    "is_anonymous",
}
INTEGER_FIELDS = {"message_thread_id", "chat_id", "message_id", "offset", "limit", "timeout"}
TAGS = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "a", "code", "pre", "blockquote", "tg-spoiler"}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status, self.description, self.parameters = status, description, parameters


def require(holds, description):
    if not holds:
        raise Refusal(400, f"Bad Request: {description}")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def visible_text(markup):
    """Stricter than Telegram in one way: a bare `&` or `>` is refused, as it shows that text went unescaped."""
    opened, text = [], []
    for piece in re.split(r"(<[^<>]*>)", markup):
        if tag := re.fullmatch(r"<(/?)([a-z-]+)((?:\s+[a-z-]+(?:=\"[^\"]*\")?)*)\s*>", piece):
            require(tag[2] in TAGS, f'can\'t parse entities: Unsupported start tag "{tag[2]}"')
            if tag[1]:
                require(opened and opened.pop() == tag[2], "can't parse entities: Unmatched end tag")
            else:
                opened.append(tag[2])
        else:
            stray = re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);)", piece)
            require(not stray, "can't parse entities: a character is not escaped")
            text.append(html.unescape(piece))
    require(not opened, "can't parse entities: Can't find end tag corresponding to start tag")
    return "".join(text)


def check(method, form):
    """The call's parameters, decoded, with `shown`: the text as a user would see it."""
    if method not in METHODS:
        raise Refusal(404, "Not Found: method not found")
    required, optional = METHODS[method]
    require(required <= set(form), f"{', '.join(required - set(form))} is empty")
    require(set(form) <= required | optional, f"unknown parameters {set(form) - required - optional}")
    call = {name: json.loads(value) if name in JSON_FIELDS | INTEGER_FIELDS else value for name, value in form.items()}

    markup = call.get("text") or call.get("caption") or call.get("question") or ""
    require(call.get("parse_mode", "HTML") == "HTML", "unsupported parse_mode")
    call["shown"] = shown = (visible_text(markup) if "parse_mode" in call else markup).strip()
    match method:
        case "sendMessage" | "editMessageText":
            require(shown, "message text is empty")
            require(units(shown) <= 4096, "message is too long")
        case "sendPhoto" | "sendDocument":
            content = call.get("photo", call.get("document"))[1]
            require(units(shown) <= 1024, "message caption is too long")
            require(content, "file must be non-empty")
            require(len(content) <= (10 if method == "sendPhoto" else 50) * 2**20, "file is too big")
            require(method == "sendDocument" or content.startswith((b"\x89PNG", b"\xff\xd8")), "IMAGE_PROCESS_FAILED")
        case "sendPoll":
            require(1 <= units(shown) <= 300, "poll question length must be 1-300")
            require(1 <= len(call["options"]) <= 12, "poll must have 1-12 options")
            require(all(1 <= units(one["text"]) <= 100 for one in call["options"]), "poll options length must be 1-100")
        case "answerCallbackQuery":
            require(units(shown) <= 200, "MESSAGE_TOO_LONG")
        case "setMyCommands":
            require(len(call["commands"]) <= 100, "BOT_COMMANDS_TOO_MUCH")
            for entry in call["commands"]:
                require(re.fullmatch(r"[a-z0-9_]{1,32}", entry["command"]), "BOT_COMMAND_INVALID")
                require(1 <= len(entry["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        case "setWebhook":
            require(
                re.match(r"https://|http://127\.0\.0\.1:", call["url"]), "bad webhook: An HTTPS URL must be provided"
            )
            require(re.fullmatch(r"[\w-]{1,256}", call.get("secret_token", "x")), "secret token is invalid")
        case "getUpdates":
            require(1 <= call.get("limit", 100) <= 100, "limit is out of range")
    if "reply_markup" in call:
        _check_keyboard(method, call["chat_id"], call["reply_markup"])
    return call


def _check_keyboard(method, chat_id, markup):
    require(len({"inline_keyboard", "keyboard", "remove_keyboard"} & set(markup)) == 1, "can't parse reply markup")
    require(method != "editMessageText" or "inline_keyboard" in markup, "inline keyboard expected")
    for key in (key for row in markup.get("keyboard", ()) for key in row):
        require(chat_id > 0 or not key.get("request_location"), "location can be requested in private chats only")
    rows = markup.get("inline_keyboard", ())
    require(sum(map(len, rows)) <= 100 and all(len(row) <= 8 for row in rows), "reply markup is too long")
    for key in (key for row in rows for key in row):
        require(key.get("text", "").strip(), "can't parse inline keyboard button: text is empty")
        require(("url" in key) != ("callback_data" in key), "text buttons are unallowed in the inline keyboard")
        if "url" not in key:
            require(1 <= len(key["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
            continue
        url = urlsplit(key["url"])
        require(url.scheme in ("http", "https", "tg") and url.netloc, "BUTTON_URL_INVALID")
        require(not re.search(r"[\s{}]", key["url"]), "BUTTON_URL_INVALID")
        if url.netloc == "t.me" and url.query.startswith("start"):
            require(re.fullmatch(r"start(group)?=[A-Za-z0-9_-]{1,64}", url.query), "BUTTON_URL_INVALID")
