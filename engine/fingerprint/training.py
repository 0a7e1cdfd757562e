"""Fits the theme network. Serving never imports this module, or torch."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.fingerprint.evidence import CAST, CATEGORIES, CUES, DIRECTORS, OVERVIEW, PLOT, TITLE, VECTOR_WIDTH
from engine.fingerprint.examples import ThemeExample
from engine.fingerprint.network import VECTOR_SCALE, ThemeNetwork, dense_inputs
from engine.fingerprint.themes import THEMES
from engine.fingerprint.vectors import unit
from engine.ports import Encoder

BATCH = 128
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.1

# Chosen on a held-out part of the labelled films.
MEMBERS = 3  # One network is too sure of itself on a cinema's wording, and differently so with each seed.
HIDDEN = 192
EPOCHS = 14
DROPOUT = 0.35
# How often each kind of evidence is withheld, so that the network serves whatever part of it a film has.
WITHHELD = {
    "vector": 0.15,
    "text": 0.15,
    "genres": 0.25,
    "age": 0.45,
    "plot": 0.4,
    "categories": 0.7,
    "people": 0.4,
    "title": 0.3,
}
WITHOUT_ANY_TEXT = 0.08

_KIND_OF_CUE = {
    TITLE: "title",
    OVERVIEW: "text",
    PLOT: "plot",
    CATEGORIES: "categories",
    DIRECTORS: "people",
    CAST: "people",
}


class _TorchThemeNetwork(nn.Module):
    def __init__(self, inputs: int, prompts: Floats, usual: Floats) -> None:
        super().__init__()
        self.dropout = nn.Dropout(DROPOUT)
        self.hidden, self.output = nn.Linear(inputs, HIDDEN), nn.Linear(HIDDEN, len(THEMES))
        self.prompts, self.prior = torch.tensor(prompts), torch.logit(torch.tensor(usual), eps=1e-3)
        # One weight for each cue that all themes share, and each theme's departure from it. The last cue is the prompt.
        self.shared = nn.Parameter(torch.ones(len(CUES) + 1, 1))
        self.own = nn.Parameter(torch.zeros(len(CUES) + 1, len(THEMES)))

    def forward(self, inputs: Tensor) -> Tensor:
        nearness = inputs[:, :VECTOR_WIDTH] / VECTOR_SCALE @ self.prompts
        cues = torch.cat([inputs[:, -len(CUES) * len(THEMES) :], nearness], dim=1).view(len(inputs), -1, len(THEMES))
        hidden = self.dropout(torch.relu(self.hidden(self.dropout(inputs))))
        logits: Tensor = self.output(hidden) + (cues * self._direct()).sum(dim=1) + self.prior
        return logits

    def export(self) -> ThemeNetwork:
        direct, hidden, output = self._direct(), self.hidden, self.output
        layers = hidden.weight.T, hidden.bias, output.weight.T, output.bias + self.prior
        return ThemeNetwork(*map(as_array, (*layers, direct[:-1], self.prompts * direct[-1])))

    def _direct(self) -> Tensor:
        return 2 * (self.shared + self.own)


def theme_prompts(examples: Sequence[ThemeExample], encoder: Encoder) -> Floats:
    """(384, themes): the direction in which a synopsis that speaks of each theme lies from the usual one."""
    texts = [f"A film: {theme.name}. {', '.join((*theme.asked[:4], *theme.words[:6]))}." for theme in THEMES]
    prompts = encoder.encode([text.replace("_", " ") for text in texts])
    usual = unit(np.mean([example.evidence.vector for example in examples], axis=0))
    prompts = prompts - prompts.mean(axis=0)
    return VECTOR_SCALE * unit(prompts - np.outer(prompts @ usual, usual)).T


def fit_network(examples: Sequence[ThemeExample], strengths: Floats, prompts: Floats, seed: int = 0) -> ThemeNetwork:
    torch.manual_seed(seed)
    inputs = torch.tensor(np.array([dense_inputs(example.evidence) for example in examples]))
    targets = torch.tensor(strengths[[example.row for example in examples]])
    first = examples[0].evidence
    widths = [len(first.vector), len(first.genres), len(first.age_band), *[len(THEMES)] * len(CUES)]
    kinds = ["vector", "genres", "age", *(_KIND_OF_CUE[cue] for cue in CUES)]
    kind_of_input = torch.tensor(np.repeat([list(WITHHELD).index(kind) for kind in kinds], widths))

    def loss(network: _TorchThemeNetwork, batch: Tensor) -> Tensor:
        shown = torch.rand(len(batch), len(WITHHELD)) >= torch.tensor(list(WITHHELD.values()))
        shown[torch.rand(len(batch)) < WITHOUT_ANY_TEXT, :2] = False
        logits = network(inputs[batch] * shown[:, kind_of_input])
        return nn.functional.binary_cross_entropy_with_logits(logits, targets[batch])

    members = [_TorchThemeNetwork(inputs.shape[1], prompts, strengths.mean(axis=0)) for _ in range(MEMBERS)]
    for member in members:
        minimise(partial(loss, member), list(member.parameters()), len(examples), EPOCHS)
    return _averaged([member.export() for member in members])


def _averaged(members: Sequence[ThemeNetwork]) -> ThemeNetwork:
    """One wider network whose logits are the mean of theirs."""
    return ThemeNetwork(
        np.hstack([member.hidden_weights for member in members]),
        np.hstack([member.hidden_bias for member in members]),
        np.vstack([member.output_weights for member in members]) / len(members),
        np.mean([member.output_bias for member in members], axis=0),
        np.mean([member.cue_weights for member in members], axis=0),
        np.mean([member.vector_weights for member in members], axis=0),
    )


def as_array(weights: Tensor) -> Floats:
    return np.ascontiguousarray(weights.detach().numpy())


def minimise(loss_of: Callable[[Tensor], Tensor], parameters: Sequence[nn.Parameter], rows: int, epochs: int) -> None:
    """AdamW on a one-cycle schedule. `loss_of` takes the row numbers of a batch."""
    optimiser = torch.optim.AdamW(parameters, weight_decay=WEIGHT_DECAY, fused=True)
    steps = epochs * -(-rows // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(rows), BATCH):
            if (loss := loss_of(batch)).isnan():
                raise MatineeError("training failed: the loss is not a number")
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            schedule.step()
