"""The models that can be trained, by name."""

from engine.errors import MatineeError
from engine.rating.model import HybridModel
from engine.rating.model_file import Model
from engine.rating.paper.model import VARIANTS
from engine.rating.paper.training import Hyperparameters, fit_paper
from engine.rating.table import RatingTable
from engine.rating.training.fit import Progress, fit_hybrid

OWN = "matinee"
NAMES = (*VARIANTS, OWN)


def model_name(typed: str) -> str:
    name = typed.strip().lower().replace("ca-mcrs", "paper")
    if name not in NAMES:
        raise MatineeError(f"there is no model named {typed[:40]!r}; choose from {', '.join(NAMES)}")
    return name


def name_of(model: Model) -> str:
    return OWN if isinstance(model, HybridModel) else model.variant


def train(
    name: str,
    table: RatingTable,
    seed: int = 0,
    progress: Progress = lambda *_: None,
    *,
    hyperparameters: Hyperparameters | None = None,
    start: HybridModel | None = None,
) -> Model:
    """Only the paper's models follow `hyperparameters`, and only Matinee's own can continue from `start`."""
    if name == OWN:
        return fit_hybrid(table, seed, progress, start)
    return fit_paper(table, name, seed, progress, hyperparameters)
