"""Fits the wish network, on our own wishes, the themes' entries and the labelled films' keywords."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.fingerprint.evidence import VECTOR_WIDTH
from engine.fingerprint.labelled import LabelledFilms, strengths_of
from engine.fingerprint.network import VECTOR_SCALE
from engine.fingerprint.themes import THEMES, Facet, of_facet
from engine.fingerprint.training import as_array, minimise
from engine.fingerprint.wishes.network import WishNetwork
from engine.fingerprint.wishes.phrases import read_phrase
from engine.ports import Encoder

WISHES_FILE = Path(__file__).parents[1] / "data" / "labelled_wishes.txt"
HIDDEN = 384
EPOCHS = 30
WITHOUT_ENCODER = 0.1  # The share of examples whose vector is hidden.
KEYWORD_WEIGHT = 0.4
FEWEST_FILMS_OF_A_KEYWORD = 2

_FRAMES = {
    Facet.TONE: ("{}", "something {}", "a really {} film"),
    Facet.KIND: ("{}", "a {} movie"),
    Facet.SUBJECT: ("{}", "a film about {}"),
    Facet.SETTING: ("{}", "set in {}"),
    Facet.WARNING: ("{}", "anything with {}"),
}


@dataclass(frozen=True, slots=True)
class WishExample:
    text: str
    wanted: Floats
    unwanted: Floats
    specific: bool
    weight: float = 1.0


def written_wishes(path: Path = WISHES_FILE) -> Iterator[WishExample]:
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            text, labels, specific = line.split("|")
            wanted = strengths_of(word for word in labels.split() if word[0] != "-")
            unwanted = strengths_of(word[1:] for word in labels.split() if word[0] == "-")
            yield WishExample(text, wanted, unwanted, bool(specific))


def assembled_wishes(labelled: LabelledFilms) -> Iterator[WishExample]:
    nothing = np.zeros(len(THEMES), dtype=np.float32)
    for theme in THEMES:
        for number, asked in enumerate(theme.asked):
            frames = _FRAMES[theme.facet]
            yield WishExample(frames[number % len(frames)].format(asked), read_phrase(asked).cues()[0], nothing, False)
    rows = defaultdict(list)
    for row, keywords in enumerate(labelled.keywords):
        for keyword in keywords.casefold().split(", "):
            rows[keyword].append(row)
    for number, (keyword, films) in enumerate(rows.items()):
        if len(films) >= FEWEST_FILMS_OF_A_KEYWORD and not read_phrase(keyword).is_known:
            # What its films have that most films lack. One film's tone says little about a subject's.
            excess = (labelled.strengths[films] - labelled.usual).sum(axis=0) / (len(films) + 1)
            wanted = np.clip(excess, 0, 1) * np.where(of_facet(Facet.TONE, Facet.WARNING), 0.6, 1.2)
            text = _FRAMES[Facet.SUBJECT][number % 2].format(keyword)
            yield WishExample(text, np.minimum(wanted, 1).astype(np.float32), nothing, True, KEYWORD_WEIGHT)


def fit_wish_network(examples: Sequence[WishExample], encoder: Encoder, seed: int = 0) -> WishNetwork:
    torch.manual_seed(seed)
    vectors = torch.tensor(VECTOR_SCALE * encoder.encode([example.text for example in examples]))
    cues = torch.tensor(np.array([read_phrase(example.text).cues() for example in examples]))
    targets = torch.tensor(np.array([[*e.wanted, *e.unwanted, e.specific] for e in examples], dtype=np.float32))
    weights = torch.tensor([[example.weight] for example in examples])
    hidden, output = nn.Linear(VECTOR_WIDTH + 2 * len(THEMES), HIDDEN), nn.Linear(HIDDEN, targets.shape[1])
    direct, prior = nn.Parameter(torch.full((2, 1), 1.5)), torch.logit(targets.mean(dim=0), eps=1e-4)

    def loss(batch: Tensor) -> Tensor:
        # Cues are hidden often, or the network would lean on them and learn little from the meaning.
        shown = cues[batch] * (torch.rand(len(batch), 1, 1) > 0.3)
        inputs = torch.cat([vectors[batch] * (torch.rand(len(batch), 1) > WITHOUT_ENCODER), shown.flatten(1)], dim=1)
        logits = output(nn.functional.dropout(torch.relu(hidden(nn.functional.dropout(inputs, 0.15))), 0.3)) + prior
        logits = logits + nn.functional.pad((shown * direct).sum(dim=1), (0, len(THEMES) + 1))
        return nn.functional.binary_cross_entropy_with_logits(logits, targets[batch], weights[batch])

    minimise(loss, [*hidden.parameters(), *output.parameters(), direct], len(examples), EPOCHS)
    arrays = hidden.weight.T, hidden.bias, output.weight.T, output.bias + prior, direct.expand(2, len(THEMES))
    return WishNetwork(*map(as_array, arrays))
