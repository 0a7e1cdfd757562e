"""Builds the sentence encoder and the mood reader."""

from bot.settings import Settings
from engine.ports import Encoder
from providers.encoder import load_encoder


def build_encoder(settings: Settings) -> Encoder | None:
    return load_encoder(settings.encoder_folder, threads=settings.encoder_threads) if settings.encoder else None
