import pytest

from bot.views.lettering import drawable_title
from engine.domain.film import Film
from engine.identity.titles import OTHER_TITLE


@pytest.mark.parametrize(
    ("film", "drawn"),
    [
        (Film("f", "Ямы: Émile's 2"), "Ямы: Émile's 2"),
        (Film("f", "1917"), "1917"),
        (Film("f", "海の灯", aliases=(OTHER_TITLE + "海灯", OTHER_TITLE + "Sea Lantern")), "Sea Lantern"),
        (Film("f", "Sea Lantern (海の灯)"), "Sea Lantern"),
        (Film("f", "海の灯 2", 2024, directors=("Mina Sato",)), "A film by Mina Sato (2024)"),
        (Film("f", "바다", directors=("박",)), "A film"),
    ],
)
def test_a_title_is_drawn_in_letters_that_the_font_has(film, drawn):
    assert drawable_title(film) == drawn
