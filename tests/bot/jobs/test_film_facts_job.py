from tests.support.conversations import LARKHAVEN, serving
from tests.support.wikimedia import WikimediaMock

WIKIMEDIA = ("wikidata_url", "wikipedia_url", "pageviews_url")


async def test_wikidata_tells_a_strand_from_a_subtitle_and_a_new_film_from_its_old_namesake(tmp_path):
    titles = ["Owls: Marrow Lane", "Zorblax: Casablanca", "Vertigo", "Jaws", "Chinatown", "Taxi Driver"]
    rows = "".join(f"Rex,52.95,-0.45,{title},2025-01-25 20:00\n" for title in titles)
    (showings := tmp_path / "showings.csv").write_text(f"cinema,lat,lon,title,start\n{rows}")
    source = {"showtimes": "file", "showings_file": str(showings), "area": "52.95,-0.45,15,GB"}
    async with WikimediaMock() as wiki, serving(LARKHAVEN, **dict.fromkeys(WIKIMEDIA, wiki.url), **source) as bot:
        for title in ("Marrow Lane", "Zorblax: Casablanca", "Vertigo"):
            wiki.add_film(title, 2025)
        wiki.add_film("Chinatown", 2025, extract="Chinatown is a 2025 film.", views=5000)

        async def films():
            await bot.refresh()
            return {(film.title, film.year) for film in bot.snapshot.programme.films.values()}

        before = await films()
        await bot.look_up_facts()
        after = await films()

    assert before - after == {("Owls: Marrow Lane", None), ("Casablanca", 1942), ("Chinatown", 1974)}
    assert after - before == {("Marrow Lane", 2025), ("Zorblax: Casablanca", 2025), ("Chinatown", 2025)}
