"""Trains the network on held-out signals. Each member stops early on rows of its own."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.rating.head import Head, Inputs
from engine.rating.scale import Scale
from engine.rating.training.linear_head import fit_linear_head
from engine.rating.training.network import MEMBERS, RatingNetwork

BATCH = 512
LEARNING_RATE = 4e-3
DECAY = 1200.0  # Divided by the number of rows, as a prior is.
DECAY_FOR_STRANGERS = 5000.0  # The finer habits of one site's raters do not carry over to other people.
HIDDEN_DECAY_SHARE = 0.12
STEPS_BETWEEN_CHECKS = 25
PATIENCE = 4
MAX_CHECKS = 80
AVERAGING = 0.96
FEWEST_ROWS = 300
CLEAR_GAIN = 2.0  # In standard errors.
CRITERIA_WEIGHT = 3.0
ERROR_WEIGHT = 3.0  # Of the mean's squared error, beside the distribution's log loss.


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fit_head(
    inputs: Inputs, marks: Floats, scale: Scale, seed: int, start: Head | None = None, decay: float = DECAY
) -> Head:
    """The linear head, or `start`, with a network on top if that does clearly better on held-out rows."""
    values, level = (scale.levels - scale.means[0]) / scale.deviations[0], scale.level_of(marks[:, 0])
    width = inputs.signals.shape[1]
    base = start.widened(width) if start else fit_linear_head(inputs.signals, level, values, scale.shares)
    if len(level) < FEWEST_ROWS:
        return base
    device = best_device()
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = RatingNetwork(inputs, values).to(device)
    arrays = inputs.signals, inputs.features, inputs.channels[:, 1:], np.log(base.forward(inputs)[0].T + 1e-12)
    columns = (np.ascontiguousarray(array, np.float32) for array in (*arrays, scale.channels(marks)[:, 1:]))
    cases = _Cases(*(torch.tensor(column, device=device) for column in (*columns, level)))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # The batches are too small to share out, and the result must not depend on the cores.
    try:
        gains = _train(network, cases, seed, decay / len(level))
    finally:
        torch.set_num_threads(threads)
    earned = gains.mean() > CLEAR_GAIN * gains.std() / gains.numel() ** 0.5
    return replace(base, networks=(*base.networks, network.export())) if earned else base


class _Cases(NamedTuple):
    signals: Tensor
    features: Tensor
    expected_criteria: Tensor
    base_logits: Tensor
    criteria: Tensor  # NaN where not given.
    level: Tensor


def _train(network: RatingNetwork, cases: _Cases, seed: int, decay: float) -> Tensor:
    """Returns how much the loss fell on each member's held-out rows."""
    level = cases.level

    def row_losses(model: nn.Module, rows: Tensor) -> Tensor:
        *inputs, base, given, truth = (column[rows] for column in cases)
        logits, criteria = model(*inputs)
        log_chances = torch.log_softmax(logits + base.mT, dim=1)
        error = (log_chances.exp() * network.values[:, None]).sum(dim=1) - network.values[truth]
        misses = ((criteria - given.nan_to_num()) ** 2 * given.isfinite()).sum(dim=2) / max(given.shape[2], 1)
        loss: Tensor = ERROR_WEIGHT * error**2 + CRITERIA_WEIGHT * misses - log_chances.gather(1, truth[:, None])[:, 0]
        return loss

    def losses(model: nn.Module, rows: Tensor) -> Tensor:
        return row_losses(model, rows).mean(dim=1)

    random = torch.Generator().manual_seed(seed)
    held_out = torch.randperm(len(level), generator=random)[: len(level) // MEMBERS * MEMBERS].view(MEMBERS, -1)
    others = torch.stack([held_out.roll(-member, 0)[1:].flatten() for member in range(MEMBERS)])
    kinds: list[dict[str, Any]] = [
        {"params": [network.output, network.output_shift, network.to_criteria], "weight_decay": decay},
        {
            "params": [network.from_signals, network.from_features, network.second],
            "weight_decay": HIDDEN_DECAY_SHARE * decay,
        },
        {"params": [network.first_bias, network.second_bias]},
    ]
    optimiser = torch.optim.Adam(kinds, LEARNING_RATE, fused=True)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING))  # type: ignore[no-untyped-call]
    average.update_parameters(network)  # The first update copies, so the average starts from the untrained weights.
    best = {name: weights.clone() for name, weights in network.state_dict().items()}
    with torch.no_grad():
        untrained = row_losses(network, held_out)
    lowest, waited = untrained.mean(dim=1), 0
    for _ in range(MAX_CHECKS):
        for _ in range(STEPS_BETWEEN_CHECKS):
            batch = others[:, torch.randint(others.shape[1], (BATCH,), generator=random)]
            optimiser.zero_grad()
            torch.autograd.backward(losses(network, batch).sum())
            optimiser.step()
            average.update_parameters(network)
        with torch.no_grad():
            loss = losses(average, held_out)
        if not loss.isfinite().all():
            raise MatineeError("training diverged; check the ratings for values far outside their scale")
        waited = 0 if (lowest - loss).clamp(min=0).mean() > 5e-5 else waited + 1
        for name, weights in average.module.named_parameters():
            best[name][loss < lowest] = weights.detach()[loss < lowest]
        lowest = torch.minimum(lowest, loss)
        if waited >= PATIENCE:
            break
    network.load_state_dict(best)
    with torch.no_grad():
        return untrained - row_losses(network, held_out)
