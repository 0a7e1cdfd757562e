"""Trains the network on held-out signals. Each member stops early on rows of its own."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.rating.head import Head
from engine.rating.indexing import Ints
from engine.rating.scale import Scale
from engine.rating.training.linear_head import fit_linear_head
from engine.rating.training.network import MEMBERS, RatingNetwork

BATCH = 512
LEARNING_RATE = 4e-3
DECAY = 600.0  # Divided by the number of rows, as a prior is.
HIDDEN_DECAY_SHARE = 0.03
STEPS_BETWEEN_CHECKS = 25
PATIENCE = 3
MAX_CHECKS = 80
AVERAGING = 0.96
FEWEST_ROWS = 300
ERROR_WEIGHT = 1.0  # Of the mean's squared error, beside the distribution's log loss.


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fit_head(signals: Floats, level: Ints, scale: Scale, seed: int, start: Head | None = None) -> Head:
    values = (scale.levels - scale.means[0]) / scale.deviations[0]
    base = start.widened(signals.shape[1]) if start else fit_linear_head(signals, level, values, scale.shares)
    if len(level) < FEWEST_ROWS:
        return base
    device = best_device()
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = RatingNetwork(signals, values).to(device)
    logits = np.log(base.chances(signals).T + 1e-12)
    inputs, base_logits, levels = (
        torch.tensor(np.ascontiguousarray(a), device=device) for a in (signals, logits, level)
    )
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # The batches are too small to share out, and the result must not depend on the cores.
    try:
        _train(network, inputs, base_logits, levels, seed)
    finally:
        torch.set_num_threads(threads)
    return network.export(base)


def _train(network: RatingNetwork, signals: Tensor, base: Tensor, level: Tensor, seed: int) -> None:
    def losses(model: nn.Module, rows: Tensor) -> Tensor:
        log_chances = torch.log_softmax(model(embedding(rows, signals)) + embedding(rows, base).mT, dim=1)
        truth = level[rows]
        error = (log_chances.exp() * network.values[:, None]).sum(dim=1) - network.values[truth]
        return (ERROR_WEIGHT * error**2 - log_chances.gather(1, truth[:, None])[:, 0]).mean(dim=1)

    random = torch.Generator().manual_seed(seed)
    held_out = torch.randperm(len(level), generator=random)[: len(level) // MEMBERS * MEMBERS].view(MEMBERS, -1)
    others = torch.stack([held_out.roll(-member, 0)[1:].flatten() for member in range(MEMBERS)])
    decay = DECAY / len(level)
    kinds: list[dict[str, Any]] = [
        {"params": [network.output, network.output_shift, network.shift], "weight_decay": decay},
        {"params": [network.hidden], "weight_decay": HIDDEN_DECAY_SHARE * decay},
        {"params": [network.hidden_bias]},
    ]
    optimiser = torch.optim.Adam(kinds, LEARNING_RATE, fused=True)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING))  # type: ignore[no-untyped-call]
    average.update_parameters(network)  # The first update copies, so the average starts from the untrained weights.
    best = {name: weights.clone() for name, weights in network.state_dict().items()}
    with torch.no_grad():
        lowest = losses(network, held_out)
    waited = 0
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
