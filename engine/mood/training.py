"""Fits the reader's network. Serving never imports this module, or torch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.mood.examples import Example, assembled, written
from engine.mood.features import Features, features
from engine.mood.feelings import COLUMN, FEELINGS, TO_EMOTIONS
from engine.mood.network import MoodNetwork, dense_inputs, term_rows
from engine.mood.text import tidy
from engine.ports import Encoder

_TO_EMOTIONS = torch.tensor(TO_EMOTIONS, dtype=torch.float32)


@dataclass(frozen=True, slots=True)
class MoodTrainingSettings:
    """Chosen on GoEmotions' dev split and on a held-out fifth of our own sentences."""

    terms: int = 30_000
    units: int = 384
    input_dropout: float = 0.3
    dropout: float = 0.4
    epochs: int = 12
    batch: int = 256
    rate: float = 0.003
    term_rate: float = 0.02
    decay: float = 0.1
    term_decay: float = 0.02
    apart: float = 0.3  # The share of the loss in which each half must answer alone.
    balance: float = 0.4  # 0 leaves the emotions as common as they are in GoEmotions; 1 makes them equal.
    seed: int = 0


class _Halves(nn.Module):
    """Logits from the meaning, and from the words. The reader takes their mean."""

    def __init__(self, inputs: int, terms: int, recipe: MoodTrainingSettings) -> None:
        super().__init__()
        self.recipe = recipe
        self.hidden = nn.Linear(inputs, recipe.units)
        self.out = nn.Linear(recipe.units, len(FEELINGS))
        self.terms = nn.EmbeddingBag.from_pretrained(torch.zeros(terms, len(FEELINGS)), freeze=False, mode="sum")
        self.term_bias = nn.Parameter(torch.zeros(len(FEELINGS)))

    def forward(self, dense: Tensor, rows: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        units = self.hidden(nn.functional.dropout(dense, self.recipe.input_dropout)).relu()
        lengths = torch.tensor([len(each) for each in rows])
        words = self.terms(torch.cat(list(rows)), lengths.cumsum(0) - lengths) / lengths.clamp(min=1).sqrt()[:, None]
        return self.out(nn.functional.dropout(units, self.recipe.dropout)), words + self.term_bias


def train(comments: Sequence[Example], encoder: Encoder, recipe: MoodTrainingSettings | None = None) -> MoodNetwork:
    """Learn from GoEmotions' `comments` and our own sentences."""
    recipe = recipe or MoodTrainingSettings()
    ours = written()
    examples = [*_balanced(comments, recipe.balance), *ours, *assembled(ours, recipe.seed)]
    return fit(examples, features(encoder, [tidy(example.text) for example in examples]), recipe)


def fit(examples: Sequence[Example], seen: Features, recipe: MoodTrainingSettings) -> MoodNetwork:
    torch.manual_seed(recipe.seed)
    vocabulary = _vocabulary(seen.terms, recipe.terms)
    dense = torch.tensor(dense_inputs(seen), dtype=torch.float32)
    rows = [torch.tensor(term_rows(vocabulary, terms), dtype=torch.long) for terms in seen.terms]
    targets = torch.tensor(_targets(examples), dtype=torch.float32)

    model = _Halves(dense.shape[1], len(vocabulary), recipe)
    optimiser = torch.optim.AdamW(
        [
            {"params": [*model.hidden.parameters(), *model.out.parameters()], "weight_decay": recipe.decay},
            {"params": [model.terms.weight, model.term_bias], "weight_decay": recipe.term_decay, "eps": 1e-5},
        ],
        fused=True,
    )
    orders = [torch.randperm(len(examples)) for _ in range(recipe.epochs)]
    batches = [batch for order in orders for batch in torch.split(order, recipe.batch)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [recipe.rate, recipe.term_rate], len(batches), pct_start=0.1
    )
    for batch in batches:
        meaning, words = model(dense[batch], [rows[index] for index in batch.tolist()])
        alone = (_loss(meaning, targets[batch]) + _loss(words, targets[batch])) / 2
        loss = recipe.apart * alone + (1 - recipe.apart) * _loss((meaning + words) / 2, targets[batch])
        if not loss.isfinite():
            raise MatineeError("Training the mood reader went astray: its loss is not a number.")
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()

    bias = model.out.bias + model.term_bias
    arrays = (model.terms.weight / 2, model.hidden.weight.T, model.hidden.bias, model.out.weight.T / 2, bias / 2)
    return MoodNetwork(vocabulary, *(array.detach().numpy() for array in arrays))


def _vocabulary(terms: Sequence[set[str]], size: int) -> dict[str, int]:
    counts = Counter(term for each in terms for term in each)
    common = sorted(counts, key=lambda term: (-counts[term], term))[:size]
    return {term: row for row, term in enumerate(sorted(common))}


def _targets(examples: Sequence[Example]) -> Floats:
    """(examples, feelings). A row adds up to its example's weight."""
    targets = np.zeros((len(examples), len(FEELINGS)))
    for row, example in zip(targets, examples, strict=True):
        for feeling in example.feelings:
            row[COLUMN[feeling]] += example.weight / len(example.feelings)
    return targets


def _balanced(examples: Sequence[Example], balance: float) -> list[Example]:
    """Fear and disgust are each 2% of the comments, and would hardly ever be read unless they weighed more."""
    emotions = _targets(examples) @ TO_EMOTIONS
    weights = emotions @ np.maximum(emotions.sum(axis=0), 1) ** -balance
    return [replace(each, weight=weight) for each, weight in zip(examples, weights / weights.mean(), strict=True)]


def _loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Mistaking the emotion costs more than mistaking the feeling within it."""
    emotions = (logits.softmax(dim=1) @ _TO_EMOTIONS + 1e-9).log()
    return nn.functional.cross_entropy(logits, targets) / 2 - (emotions * (targets @ _TO_EMOTIONS)).sum(dim=1).mean()
