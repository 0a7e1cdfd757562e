"""Standing wishes: places, travel, cinemas, an age limit, languages, access needs, subjects to avoid and messages."""

from bot.features.settings import cinemas, pages, places, subjects
from bot.services.turn import Feature

feature = Feature(
    pages.feature.handlers | places.feature.handlers | cinemas.feature.handlers | subjects.feature.handlers,
    pages.feature.menu,
)
