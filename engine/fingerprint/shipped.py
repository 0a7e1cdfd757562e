"""The one file of what ships for fingerprints: the labelled films and the two networks learnt from them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.archive import pack, unpacked
from engine.domain.film import Floats
from engine.fingerprint.labelled import LabelledFilms
from engine.fingerprint.network import ThemeNetwork
from engine.fingerprint.wishes.network import WishNetwork

SHIPPED_FILE = Path(__file__).parent / "data" / "themes.npz"


@dataclass(frozen=True, slots=True)
class ShippedThemes:
    labelled: LabelledFilms
    network: ThemeNetwork
    wishes: WishNetwork
    # (themes,) the correlation of the network's estimates with the labels of held-out films.
    confidence_from_text: Floats
    confidence_from_tags: Floats

    def packed(self) -> bytes:
        confidence = {"from_text": self.confidence_from_text, "from_tags": self.confidence_from_tags}
        return pack(self.labelled.fields() | self.network.fields() | self.wishes.fields() | confidence)


@cache
def load_shipped(path: Path = SHIPPED_FILE) -> ShippedThemes:
    with unpacked(path.read_bytes(), path.name) as fields:
        parts = LabelledFilms.from_fields(fields), ThemeNetwork.from_fields(fields), WishNetwork.from_fields(fields)
        return ShippedThemes(*parts, fields["from_text"], fields["from_tags"])
