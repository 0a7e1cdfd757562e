"""The bot on Telegram. python-telegram-bot parses and sends; the queues and their order are ours."""
