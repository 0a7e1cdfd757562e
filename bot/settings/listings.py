"""Where showtimes and film facts come from."""

from pydantic import Field, SecretStr

from bot.settings.general import GeneralSettings


class ListingSettings(GeneralSettings):
    showtimes: str = Field(
        "",
        description="sample, clusterflick, international, serpapi, website, file, or several with commas, the most "
        "trusted first. Unset: Clusterflick for `matinee run`, and the sample city for other commands.",
    )
    listings_max_age_days: float = Field(7, gt=0, le=36_500, description="Older listings are not offered.")
    clusterflick_url: str | None = Field(None, description="Clusterflick's address, or a folder laid out like it.")

    international_key: SecretStr | None = Field(None, description="An International Showtimes API key.")
    international_url: str | None = Field(None, description="Its address, ending in /v5 (the default) or /v4.")
    international_days: int = Field(7, ge=1, le=28, description="Days of showings to fetch from it.")
    international_daily_calls: int = Field(2000, ge=0, description="The most calls to it a day; one per 100 showings.")

    serpapi_key: SecretStr | None = Field(None, description="A SerpApi key.")
    serpapi_url: str | None = Field(None, description="SerpApi's address.")
    serpapi_cinemas: str = Field(
        "", description="The cinemas to search for, with semicolons: AMC Evanston 12; Music Box @ 41.950,-87.664"
    )
    serpapi_location: str = Field("", description="The city to search from: Chicago, Illinois, United States")
    serpapi_daily_searches: int = Field(8, ge=0, description="The most searches a day; 8 stays inside the free plan.")

    websites: str = Field(
        "", description="Cinemas' own pages or iCalendar feeds, with commas. Any may end in its position: @ 51.55,-0.04"
    )

    showings_file: str | None = Field(None, description="Your own CSV of showings: a path or a web address.")

    letterboxd_url: str | None = Field(None, description="Letterboxd's address, for members' diaries.")

    film_facts: bool = Field(True, description="Complete films from Wikidata and Wikipedia.")
    wikidata_url: str | None = Field(None, description="Wikidata's address.")
    wikipedia_url: str | None = Field(None, description="The English Wikipedia's address.")
    pageviews_url: str | None = Field(None, description="The address of Wikimedia's page view counts.")
