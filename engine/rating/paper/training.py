"""Trains the paper's networks as its section 4.3 says. What it leaves open follows Keras's defaults."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.rating.indexing import Ints
from engine.rating.paper.model import VARIANTS, Dense, PaperModel, Tower, digests, virtual_items
from engine.rating.paper.splitting import split_items
from engine.rating.scale import StarScale
from engine.rating.table import RatingTable
from engine.rating.training.fit import Progress
from engine.rating.training.loop import best_device
from engine.rating.training.tables import fold_numbers

EMBEDDING = 64
CRITERION_LAYERS = (128, 64, 32, 16, 8)
AGGREGATION_LAYERS = (64, 32, 16, 8)
INITIAL_DEVIATION = 0.05
DRAWS = 20
HELD_OUT_ONE_IN = 10


@dataclass(frozen=True, slots=True)
class Hyperparameters:
    batch_size: int = 32
    learning_rate: float = 0.001  # The paper tries 0.01 to 0.0001.
    epochs: int = 20
    patience: int = 2  # Epochs without a better held-out error.


class PaperNetwork(nn.Module):
    """Figure 2. With embeddings it reads (user, item) pairs, and without them the normalised criteria."""

    def __init__(self, inputs: int, hidden: Sequence[int], ids: Sequence[int] = ()) -> None:
        super().__init__()
        self.embeddings = nn.ModuleList(nn.Embedding(count, EMBEDDING) for count in ids)
        self.layers = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise([inputs, *hidden, 1]))

    def draw(self, random: torch.Generator) -> None:
        for name, parameter in self.named_parameters():
            drawn = torch.randn(parameter.shape, generator=random) * INITIAL_DEVIATION
            parameter.data.copy_(drawn * (not name.endswith("bias")))

    def forward(self, inputs: Tensor) -> Tensor:
        if len(self.embeddings):
            inputs = torch.cat([embed(inputs[:, at]) for at, embed in enumerate(self.embeddings)], dim=1)
        for layer in self.layers:
            inputs = torch.relu(layer(inputs))
        return inputs[:, 0]


def fit_paper(
    table: RatingTable,
    variant: str = "paper",
    seed: int = 0,
    progress: Progress = lambda *_: None,
    hyperparameters: Hyperparameters | None = None,
) -> PaperModel:
    switches, hyperparameters, random = (
        VARIANTS[variant],
        hyperparameters or Hyperparameters(),
        torch.Generator().manual_seed(seed),
    )
    users, user = np.unique(digests(table.users)[table.user], return_inverse=True)
    films, item = np.unique(table.film, return_inverse=True)
    floor = min(0.0, float(np.nanmin(table.marks)))
    marks, held_out = table.marks - floor, fold_numbers(table, HELD_OUT_ONE_IN, seed) == HELD_OUT_ONE_IN - 1
    given = [at for at in range(1, marks.shape[1]) if switches.criteria and (~np.isnan(marks[~held_out, at])).any()]
    criteria = tuple(table.criteria[at - 1] for at in given)

    def trained(network: PaperNetwork, inputs: Floats | Ints, targets: Floats, step: int) -> tuple[list[Floats], float]:
        name = criteria[step] if step < len(criteria) else "the overall rating"
        rows = ~np.isnan(targets)

        def on_epoch(epoch: int) -> None:
            progress(
                f"Training {name}, epoch {epoch + 1}", (step + epoch / hyperparameters.epochs) / (len(criteria) + 1)
            )

        error = _train(network, inputs[rows], targets[rows], held_out[rows], hyperparameters, random, on_epoch)
        return [parameter.detach().cpu().numpy() for parameter in network.parameters()], error

    towers = []
    for step, column in enumerate(given or [0]):
        split_on = np.full(len(films), -1)
        for split in split_items(table, np.where(held_out, np.nan, marks[:, column])) if switches.context else ():
            split_on[np.searchsorted(films, split.film)] = split.condition
        pairs = np.column_stack([user, virtual_items(split_on, item, table.context)])
        network = PaperNetwork(2 * EMBEDDING, CRITERION_LAYERS, (len(users), len(films) + int(np.sum(split_on >= 0))))
        weights, error = trained(network, pairs, marks[:, column], step)
        user_vectors, item_vectors = (np.pad(embedding, ((0, 1), (0, 0))) for embedding in weights[:2])
        towers.append(Tower(split_on, user_vectors, item_vectors, _dense(weights[2:])))

    means, deviations = np.nanmean(marks[:, given], axis=0), np.nanstd(marks[:, given], axis=0) + 1e-9
    aggregator: Dense = ()
    if criteria:
        normalised = np.nan_to_num((marks[:, given] - means) / deviations).astype(np.float32)
        overall = np.where(np.isnan(marks[:, given]).all(axis=1), np.nan, marks[:, 0])
        aggregator = _dense(trained(PaperNetwork(len(given), AGGREGATION_LAYERS), normalised, overall, len(given))[0])
    progress("Trained", 1.0)
    ids, stars = tuple(table.films[at].id for at in films), StarScale.for_ratings(table.rating)
    return PaperModel(
        variant,
        users,
        ids,
        table.conditions,
        criteria,
        tuple(towers),
        means,
        deviations,
        aggregator,
        floor,
        stars,
        error,
    )


def _train(
    network: PaperNetwork,
    inputs: Floats | Ints,
    targets: Floats,
    held_out: Floats,
    hyperparameters: Hyperparameters,
    random: torch.Generator,
    on_epoch: Callable[[int], None],
) -> float:
    """Leave the network at its best epoch, and return its held-out RMSE."""
    device = best_device()
    x, y = torch.tensor(inputs, device=device), torch.tensor(targets, dtype=torch.float32, device=device)
    training = torch.tensor(np.flatnonzero(held_out == 0))
    checked = torch.tensor(np.flatnonzero(held_out)) if held_out.any() else training
    network.to(device)
    # An output ReLU that starts below zero never gets a gradient, so such a start is drawn again.
    for _ in range(DRAWS):
        network.draw(random)
        if (network(x[:256]) > 0).float().mean() > 0.9:
            break
    optimiser = torch.optim.Adam(network.parameters(), hyperparameters.learning_rate, eps=1e-7, fused=True)
    lowest, best, waited = np.inf, network.state_dict(), 0
    for epoch in range(hyperparameters.epochs):
        on_epoch(epoch)
        for batch in torch.split(training[torch.randperm(len(training), generator=random)], hyperparameters.batch_size):
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.mse_loss(network(x[batch]), y[batch]))
            optimiser.step()
        with torch.no_grad():
            error = float(nn.functional.mse_loss(network(x[checked]), y[checked])) ** 0.5
        if not np.isfinite(error):
            raise MatineeError("training diverged; try a base learning rate")
        if error < lowest:
            lowest, best, waited = error, deepcopy(network.state_dict()), 0
        elif (waited := waited + 1) >= hyperparameters.patience:
            break
    network.load_state_dict(best)
    return lowest


def _dense(parameters: Sequence[Floats]) -> Dense:
    return tuple((weights.T, bias) for weights, bias in zip(parameters[::2], parameters[1::2], strict=True))
