"""The sentence encoder and the operator's own data."""

from pathlib import Path

from pydantic import Field, field_validator

from bot.settings.general import GeneralSettings


class ModelSettings(GeneralSettings):
    encoder: bool = Field(True, description="0 turns the sentence encoder off: moods then come from counting words.")
    encoder_folder: Path | None = Field(
        None, description="A folder with model_quantized.onnx and tokenizer.json. Default: download them once."
    )
    encoder_threads: int | None = Field(
        None, ge=1, description="Threads that encode a list of texts. Default: one for each core, 4 at most."
    )
    films_file: Path | None = Field(None, description="A CSV of synopses, content advice and other film facts.")
    reviews_file: Path | None = Field(None, description="A CSV of dated film reviews, for fingerprints.")
    posts_file: Path | None = Field(None, description="A CSV of public posts, for (user, mood, film) associations.")

    @field_validator("encoder_folder", "films_file", "reviews_file", "posts_file")
    @classmethod
    def _expand_path(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()
