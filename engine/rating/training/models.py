"""The models that can be trained, by name."""

from engine.errors import MatineeError
from engine.rating.history import History
from engine.rating.model import Network
from engine.rating.model_file import Model
from engine.rating.paper.model import VARIANTS
from engine.rating.paper.training import Recipe, fit_paper
from engine.rating.training.fit import Progress, fit_network

OWN = "matinee"
NAMES = (*VARIANTS, OWN)


def model_name(typed: str) -> str:
    name = typed.strip().lower().replace("ca-mcrs", "paper")
    if name not in NAMES:
        raise MatineeError(f"there is no model named {typed[:40]!r}; choose from {', '.join(NAMES)}")
    return name


def name_of(model: Model) -> str:
    return OWN if isinstance(model, Network) else model.variant


def train(
    name: str,
    history: History,
    seed: int = 0,
    progress: Progress = lambda *_: None,
    *,
    recipe: Recipe | None = None,
    start: Network | None = None,
) -> Model:
    """Only the paper's models follow `recipe`, and only Matinee's own can continue from `start`."""
    if name == OWN:
        return fit_network(history, seed, progress, start)
    return fit_paper(history, name, seed, progress, recipe)
