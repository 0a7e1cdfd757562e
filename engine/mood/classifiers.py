"""The reader's two classifiers as torch modules, for training only. `network.py` runs their weights."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from engine.domain.film import Floats
from engine.mood.feelings import FEELINGS
from engine.mood.network import Perceptron, centred

SENTENCE_DROPOUT = (0.3, 0.4)  # Of the inputs, and of the hidden units.
TOKEN_DROPOUT = (0.2, 0.3)


class SentenceClassifier(nn.Module):
    """Logits from the sentence vector and cues, and from the terms. The reader takes their mean."""

    def __init__(self, inputs: int, units: int, terms: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(inputs, units)
        self.out = nn.Linear(units, len(FEELINGS))
        self.terms = nn.EmbeddingBag.from_pretrained(torch.zeros(terms, len(FEELINGS)), freeze=False, mode="sum")
        self.term_bias = nn.Parameter(torch.zeros(len(FEELINGS)))

    def forward(self, dense: Tensor, rows: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        units = self.hidden(dropout(dense, SENTENCE_DROPOUT[0])).relu()
        lengths = torch.tensor([len(each) for each in rows])
        words = self.terms(torch.cat(list(rows)), lengths.cumsum(0) - lengths) / lengths.clamp(min=1).sqrt()[:, None]
        return self.out(dropout(units, SENTENCE_DROPOUT[1])), words + self.term_bias

    def weights(self) -> tuple[Floats, Perceptron]:
        """The terms' and the layers', halved so that their sum is the mean."""
        bias = (self.out.bias + self.term_bias) / 2
        layers = _perceptron(self.hidden.weight.T, self.hidden.bias, self.out.weight.T / 2, bias)
        return self.terms.weight.detach().numpy() / 2, layers


class TokenClassifier(nn.Module):
    """A hidden layer on every token's state, max-pooled over the text."""

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(inputs, units)
        self.out = nn.Linear(units, len(FEELINGS))

    def forward(self, states: Sequence[Floats]) -> Tensor:
        tokens = torch.from_numpy(np.concatenate([centred(each) for each in states]))  # (all tokens, inputs)
        text_of = torch.repeat_interleave(torch.tensor([len(each) for each in states]))
        kept = dropout(torch.ones(len(states), tokens.shape[1]), TOKEN_DROPOUT[0])  # One mask for a whole text.
        sums = self.hidden(tokens * kept[text_of])
        # The largest of the sums and of the zero that it starts from, which rectifies it.
        units = torch.zeros(len(states), sums.shape[1]).scatter_reduce(
            0, text_of[:, None].expand_as(sums), sums, "amax"
        )
        logits: Tensor = self.out(dropout(units, TOKEN_DROPOUT[1]))
        return logits

    def weights(self) -> Perceptron:
        return _perceptron(self.hidden.weight.T, self.hidden.bias, self.out.weight.T, self.out.bias)


def _perceptron(*layers: Tensor) -> Perceptron:
    return Perceptron(*(layer.detach().numpy() for layer in layers))
