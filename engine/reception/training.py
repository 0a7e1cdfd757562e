"""Fits the reader of critics' verdicts, on our own sentences and on Wikipedia's that we labelled."""

from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from engine.errors import MatineeError
from engine.reception.figures import SENTENCE_END
from engine.reception.reader import DATA, SIGNS, VerdictReader, mentions

INVERSE_PENALTY = 0.1  # By cross-validation on the training sentences.
FEWEST_SENTENCES_OF_A_FEATURE = 2

Labelled = tuple[str, Mapping[str, int]]  # A sentence, and the sign of each criterion that it judges.


def labelled_in(texts: Iterable[str], labels: str) -> list[Labelled]:
    """The sentences of the texts that the labels name. Each line of those is a CRC-32, then verdicts like +acting."""
    stripped = (sentence.strip() for text in texts for sentence in SENTENCE_END.split(text))
    sentences = {str(crc32(sentence.encode())): sentence for sentence in stripped}
    rows = map(str.split, labels.splitlines()[1:])
    return [(sentences[key], _signs(verdicts)) for key, *verdicts in rows if key in sentences]


def train(articles: Iterable[str]) -> VerdictReader:
    if not (real := labelled_in(articles, (DATA / "wikipedia_labels.txt").read_text("utf-8"))):
        raise MatineeError("The articles hold none of the labelled sentences. See docs/ratings.md for the files.")
    lines = (line.partition("| ") for line in (DATA / "sentences.txt").read_text("utf-8").splitlines()[1:])
    return fit([*real, *((sentence, _signs(verdicts.split())) for verdicts, _, sentence in lines)])


def fit(examples: Sequence[Labelled]) -> VerdictReader:
    rows = [(features, signs.get(name, 0)) for text, signs in examples for name, features in mentions(text).items()]
    vectorizer = CountVectorizer(analyzer=sorted, min_df=FEWEST_SENTENCES_OF_A_FEATURE)
    # Every row has the feature "any", which is the intercept.
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, max_iter=500)
    model.fit(vectorizer.fit_transform([features for features, _ in rows]), [SIGNS.index(sign) for _, sign in rows])
    return VerdictReader({name: row for row, name in enumerate(vectorizer.get_feature_names_out())}, model.coef_.T)


def _signs(verdicts: Iterable[str]) -> dict[str, int]:
    return {verdict[1:]: 1 if verdict[0] == "+" else -1 for verdict in verdicts}
