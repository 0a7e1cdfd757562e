"""Writes .env.example from the settings' own descriptions: `python -m bot.settings.example > .env.example`."""

import inspect
import textwrap
from collections.abc import Iterator

from bot.settings import Settings
from bot.settings.general import GeneralSettings
from bot.settings.serving import ServingSettings

_FIRST = (ServingSettings, GeneralSettings)


def example() -> str:
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    yield "# Every setting. Copy this file to .env and uncomment what you need, or run `matinee setup`."
    yield "# A value that is shown is the default."
    for group in dict.fromkeys((*_FIRST, *Settings.__bases__)):
        yield f"\n## {inspect.getdoc(inspect.getmodule(group))}"
        for name in inspect.get_annotations(group):
            field = Settings.model_fields[name]
            default = int(field.default) if isinstance(field.default, bool) else field.default
            yield "\n" + textwrap.fill(field.description or "", 118, initial_indent="# ", subsequent_indent="# ")
            yield f"# MATINEE_{name.upper()}={default if isinstance(default, str | int | float) else ''}"


if __name__ == "__main__":
    print(example(), end="")
