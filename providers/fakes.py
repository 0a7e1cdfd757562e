"""The providers that need no network, in one place. See docs/engine.md."""

from providers.memory import MemoryBudget, MemoryCache
from providers.posts.fake import FakePosts
from providers.showtimes.sample import SAMPLE_AREA, SampleCity
from providers.travel.estimate import EstimateRouter

__all__ = ["SAMPLE_AREA", "EstimateRouter", "FakePosts", "MemoryBudget", "MemoryCache", "SampleCity"]
