"""The languages that listings name."""

LANGUAGES = frozenset(
    """Afrikaans Albanian Arabic Armenian Assamese Bengali Bhojpuri Bosnian Bulgarian Cantonese Catalan Chinese Croatian
    Czech Danish Dutch English Estonian Farsi Filipino Finnish French Georgian German Greek Gujarati Hebrew Hindi
    Hungarian Icelandic Indonesian Irish Italian Japanese Kannada Korean Kurdish Latvian Lithuanian Malay Malayalam
    Mandarin Marathi Nepali Norwegian Odia Pashto Persian Polish Portuguese Punjabi Romanian Russian Serbian Sinhala
    Slovak Slovenian Somali Spanish Swahili Swedish Tagalog Tamil Telugu Thai Turkish Ukrainian Urdu Vietnamese Welsh
    Yiddish Yoruba""".split()  # noqa: SIM905
)
ANY_LANGUAGE = "|".join(sorted(language.lower() for language in LANGUAGES))

_COUNTRIES = {
    "English": "GB IE US CA AU NZ ZA SG",
    "German": "DE AT",
    "French": "FR",
    "Spanish": "ES MX AR CL CO",
    "Italian": "IT",
    "Dutch": "NL",
    "Portuguese": "PT BR",
    "Polish": "PL",
}


def local_language(country: str) -> str | None:
    """The language that a film is taken to be in when nothing is said, and that it is dubbed into."""
    return next((language for language, countries in _COUNTRIES.items() if country in countries.split()), None)
