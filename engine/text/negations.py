"""The words that deny what follows them, in lower case and without apostrophes."""

NEGATIONS = frozenset(
    """not no never nothing none nor neither hardly barely without cannot cant dont doesnt didnt wont wouldnt shouldnt
    mustnt isnt arent wasnt werent aint havent hasnt""".split()  # noqa: SIM905
)
NEGATION_REACH = 3  # Words, as in VADER.
