"""Fits the reader's network. Serving never imports this module, or torch."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.mood.classifiers import SentenceClassifier, TokenClassifier
from engine.mood.examples import Example, assembled, written
from engine.mood.features import Features, features
from engine.mood.feelings import COLUMN, FEELINGS, TO_EMOTIONS
from engine.mood.network import MoodNetwork, Perceptron, dense_inputs, term_rows
from engine.mood.text import tidy
from engine.ports import Encoder

_TO_EMOTIONS = torch.tensor(TO_EMOTIONS, dtype=torch.float32)
# What each emotion's odds are multiplied by after fitting. Chosen on the same texts as the settings below.
EMOTION_ODDS = {"liking": 0.9, "anger": 1.1, "sadness": 0.85, "surprise": 1.25, "neutral": 1.1}
# Label smoothing, so that the runner-up to disgust or fear is a kindred emotion and not the commonest, joy.
KINDRED = {"disgusted": "angry", "scared": "sad", "worried": "sad", "stressed": "sad"}
KINDRED_SHARE = 0.08


@dataclass(frozen=True, slots=True)
class MoodTrainingSettings:
    """Chosen on GoEmotions' dev split and on a held-out fifth of our own sentences."""

    terms: int = 30_000
    units: int = 384
    sentence_epochs: int = 12
    token_epochs: int = 5
    batch: int = 256
    rate: float = 0.003
    term_rate: float = 0.02
    decay: float = 0.1
    term_decay: float = 0.02
    separate_loss: float = 0.3  # The share of the loss in which the vector and the terms must each answer alone.
    balance: float = 0.4  # 0 leaves the emotions as common as they are in GoEmotions; 1 makes them equal.
    seed: int = 0


def train(comments: Sequence[Example], encoder: Encoder, settings: MoodTrainingSettings | None = None) -> MoodNetwork:
    """Learn from GoEmotions' `comments` and our own sentences."""
    settings = settings or MoodTrainingSettings()
    ours = written()
    examples = [*_balanced(comments, settings.balance), *ours, *assembled(ours, settings.seed)]
    return fit(examples, features(encoder, [tidy(example.text) for example in examples]), settings)


def fit(examples: Sequence[Example], seen: Features, settings: MoodTrainingSettings) -> MoodNetwork:
    if not seen.states:
        raise MatineeError("Training the mood reader needs an encoder that gives token states.")
    vocabulary = _vocabulary(seen.terms, settings.terms)
    targets = torch.tensor(_targets(examples), dtype=torch.float32)
    terms, sentence = _fit_sentences(seen, vocabulary, targets, settings)
    return MoodNetwork(vocabulary, terms, _shifted(sentence), _shifted(_fit_tokens(seen.states, targets, settings)))


def _shifted(perceptron: Perceptron) -> Perceptron:
    odds = np.array([EMOTION_ODDS.get(feeling.emotion, 1) for feeling in FEELINGS], dtype=np.float32)
    return perceptron._replace(bias=perceptron.bias + np.log(odds))


def _fit_sentences(
    seen: Features, vocabulary: Mapping[str, int], targets: Tensor, settings: MoodTrainingSettings
) -> tuple[Floats, Perceptron]:
    torch.manual_seed(settings.seed)
    dense = torch.tensor(dense_inputs(seen), dtype=torch.float32)
    rows = [torch.tensor(term_rows(vocabulary, terms), dtype=torch.long) for terms in seen.terms]
    model = SentenceClassifier(dense.shape[1], settings.units, len(vocabulary))

    def loss(batch: list[int]) -> Tensor:
        meaning, words = model(dense[batch], [rows[index] for index in batch])
        separate = (_loss(meaning, targets[batch]) + _loss(words, targets[batch])) / 2
        return torch.lerp(_loss((meaning + words) / 2, targets[batch]), separate, settings.separate_loss)

    layers, terms = [*model.hidden.parameters(), *model.out.parameters()], [model.terms.weight, model.term_bias]
    groups = [
        {"params": layers, "lr": settings.rate, "weight_decay": settings.decay},
        {"params": terms, "lr": settings.term_rate, "weight_decay": settings.term_decay, "eps": 1e-5},
    ]
    _minimise(loss, groups, _batches(len(targets), settings.sentence_epochs, settings.batch))
    return model.weights()


def _fit_tokens(states: Sequence[Floats], targets: Tensor, settings: MoodTrainingSettings) -> Perceptron:
    torch.manual_seed(settings.seed)
    model = TokenClassifier(states[0].shape[1], settings.units)
    _minimise(
        lambda batch: _loss(model([states[index] for index in batch]), targets[batch]),
        [{"params": model.parameters(), "lr": settings.rate, "weight_decay": settings.decay}],
        _batches(len(targets), settings.token_epochs, settings.batch // 2),
    )
    return model.weights()


def _batches(examples: int, epochs: int, size: int) -> list[list[int]]:
    return [batch.tolist() for _ in range(epochs) for batch in torch.split(torch.randperm(examples), size)]


def _minimise(loss_of: Callable[[list[int]], Tensor], groups: list[dict[str, Any]], batches: list[list[int]]) -> None:
    optimiser = torch.optim.AdamW(groups, fused=True)
    rates = [group["lr"] for group in groups]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, len(batches), pct_start=0.1)
    for batch in batches:
        if not (loss := loss_of(batch)).isfinite():
            raise MatineeError("Training the mood reader failed: its loss is not a number.")
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()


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
    for feeling, kindred in KINDRED.items():
        targets[:, COLUMN[kindred]] += KINDRED_SHARE * targets[:, COLUMN[feeling]]
        targets[:, COLUMN[feeling]] *= 1 - KINDRED_SHARE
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
