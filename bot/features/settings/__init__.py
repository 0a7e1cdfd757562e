"""Standing wishes: places, travel, cinemas, an age limit, languages, access needs and unprompted messages."""

from bot.features.settings import cinemas, pages, places
from bot.services.turn import Feature

feature = Feature(pages.feature.handlers | places.feature.handlers | cinemas.feature.handlers, pages.feature.menu)
