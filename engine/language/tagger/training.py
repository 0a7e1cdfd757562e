"""Fits the tagger. Serving never imports this module, or torch."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

from engine.domain.film import Floats
from engine.errors import MatineeError
from engine.language.tagger import features
from engine.language.tagger.examples import Augmenter, LabelledMessage
from engine.language.tagger.labels import FLAGS, KINDS, PURPOSES, ROLES, Kind
from engine.language.tagger.network import Tagger
from engine.language.tokens.english import commonest
from engine.language.tokens.message import Message
from engine.language.tokens.spelling import Speller
from engine.ports import WordEncoder

_ENCODER_WIDTH = 384
_UNMARKED_IN_REAL_TURNS = (Kind.NOTHING, Kind.REFERENCE, Kind.CHILD, Kind.FEELING, Kind.UNCHECKED)
# How often a name of each kind is in the vocabulary, and how often any other word is there by chance.
_CUE_RATES = {
    features.SHOWING: (Kind.TITLE, 0.65, 0.015),
    features.CATALOGUE: (Kind.TITLE, 0.5, 0.08),
    features.PERSON: (Kind.PERSON, 0.65, 0.02),
    features.CINEMA: (Kind.CINEMA, 0.8, 0.004),
    features.PLACE: (Kind.PLACE, 0.5, 0.05),
}
_CHANCE_IN_A_FEELING = 6  # Times as often: many titles are words that people also use of their day.
_SPELLER = Speller()

Example = dict[str, Floats]


@dataclass(frozen=True, slots=True)
class TaggerSettings:
    words: int = 14_000
    word_width: int = 96
    width: int = 192
    units: int = 128
    dropout: float = 0.12
    word_dropout: float = 0.04
    epochs: int = 44
    batch: int = 64
    rate: float = 0.003
    decay: float = 0.03
    encoded_variants: int = 3  # Of each message, beside itself. Those read without the encoder are new each time.
    with_encoder: float = 0.6
    real_share: float = 0.35  # Of the real turns, in each epoch.
    seed: int = 0


MENDING = TaggerSettings(epochs=6, rate=0.002, dropout=0.06, word_dropout=0.02, decay=0.01, encoded_variants=0, seed=1)


class TaggerNetwork(nn.Module):
    pretrained: Tensor

    def __init__(self, pretrained: Floats, learnt: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.settings = settings
        self.register_buffer("pretrained", torch.tensor(pretrained, dtype=torch.float32))
        self.learnt, self.suffix = nn.Embedding(learnt, 32), nn.Embedding(features.SUFFIXES, 12)
        for table in (self.learnt, self.suffix):
            nn.init.normal_(table.weight, std=0.2)
        self.own = nn.Linear(pretrained.shape[1] + 32 + 12 + features.SHAPES + len(features.NAME_CUES), settings.width)
        self.encoded = nn.Linear(_ENCODER_WIDTH, settings.width)
        self.window = nn.Linear(3 * settings.width, settings.width)
        widths = (settings.width, 2 * settings.units)
        self.lstm = nn.ModuleList(nn.LSTM(n, settings.units, batch_first=True, bidirectional=True) for n in widths)
        self.words = nn.Linear(2 * settings.units, len(KINDS) + len(ROLES) + 1)
        self.pooled = nn.Linear(2 * settings.units, 2 * settings.units)
        self.sentence = nn.Linear(_ENCODER_WIDTH, 2 * settings.units)
        self.whole = nn.Linear(2 * settings.units, len(PURPOSES) + len(FLAGS))
        for name, weight in self.lstm.named_parameters():
            if "weight_ih" in name:
                nn.init.normal_(weight, std=weight.shape[1] ** -0.5)
            elif "bias_ih" in name:  # The forget gates start open.
                nn.init.ones_(weight.data[settings.units : 2 * settings.units])
        nn.init.constant_(self.whole.bias[len(PURPOSES) :], -4)

    @classmethod
    def of(cls, tagger: Tagger, settings: TaggerSettings) -> Self:
        network = cls(tagger.weights["pretrained"], len(tagger.weights["learnt.weight"]), settings)
        network.load_state_dict({name: torch.tensor(weight) for name, weight in tagger.weights.items()})
        return network

    def forward(self, rows: Tensor, cues: Tensor, states: Tensor | None) -> tuple[Tensor, Tensor]:
        """The logits of each word, (messages, words, labels), and of each message."""
        words, suffixes = rows.unbind(-1)
        if self.training:
            words = words * (torch.rand(words.shape) > self.settings.word_dropout)
        learnt = words * (words < self.learnt.num_embeddings)
        if self.training:
            learnt = learnt * (torch.rand(words.shape) > self.settings.dropout / 2)
        hidden = self.own(torch.cat([self.pretrained[words], self.learnt(learnt), self.suffix(suffixes), cues], -1))
        if states is not None:
            hidden = hidden + self.encoded(self._dropped(states.float()))
        hidden = _normalised(hidden)
        padded = nn.functional.pad(self._dropped(hidden), (0, 0, 1, 1))
        hidden = _normalised(
            hidden + self.window(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)).relu()
        )
        first = _normalised(self.lstm[0](self._dropped(hidden))[0])
        hidden = self._dropped(_normalised(first + _normalised(self.lstm[1](self._dropped(first))[0])))
        pooled = self.pooled(hidden).max(1).values
        if states is not None:
            pooled = pooled + self.sentence(self._dropped(states.float()).mean(1))
        return self.words(hidden).float(), self.whole(pooled.relu()).float()

    def _dropped(self, values: Tensor) -> Tensor:
        """The same units are dropped at every word of a message."""
        return values * dropout(torch.ones_like(values[:, :1]), self.settings.dropout, self.training)


def _normalised(values: Tensor) -> Tensor:
    return nn.functional.layer_norm(values, values.shape[-1:])


def train(
    ours: Sequence[LabelledMessage],
    real: Sequence[LabelledMessage],
    phrases: Mapping[Kind, Sequence[str]],
    encoder: WordEncoder,
    settings: TaggerSettings | None = None,
    progress: Callable[[str, float], None] = lambda step, done: None,
    start: Tagger | None = None,
) -> Tagger:
    """Learn from our own messages and from `real` turns. `phrases` stand in for those of their kind."""
    settings = settings or (MENDING if start else TaggerSettings())
    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    augmenter = Augmenter([*ours, *real], phrases, random)
    progress("Encoding the messages", 0)
    if start:
        rows, network = start.rows, TaggerNetwork.of(start, settings)
    else:
        rows, learnt = _word_rows([*ours, *real], settings.words)
        network = TaggerNetwork(_word_vectors(rows, encoder, settings.word_width), learnt, settings)
    encoded = {
        message: [
            _example(variant, rows, encoder)
            for variant in (message, *(augmenter.varied(message) for _ in range(count)))
        ]
        for messages, count in ((ours, settings.encoded_variants), (real, 0))
        for message in messages
    }
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=settings.decay, fused=True)
    has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    for epoch in range(settings.epochs):
        progress("Training", epoch / settings.epochs)
        examples = [
            random.choice(encoded[message])
            if random.random() < settings.with_encoder
            else _example(augmenter.varied(message) if random.random() < 0.8 else message, rows)
            for message in (*ours, *random.sample(real, int(len(real) * settings.real_share)))
        ]
        batches = list(_batches(examples, settings.batch, random))
        random.shuffle(batches)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / settings.epochs
            optimiser.param_groups[0]["lr"] = settings.rate * min(0.02 + done * 30, 1 - done)
            with torch.autocast("cpu", enabled=has_bfloat16):
                loss = _loss(network, batch) / settings.batch
            if not loss.isfinite():
                raise MatineeError("Training the tagger diverged.")
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
    weights = {name: weight.numpy() for name, weight in network.state_dict().items()}
    if start:  # Halfway there, it has learnt nearly as much and forgotten less.
        weights = {name: (weight + start.weights[name]) / 2 for name, weight in weights.items()}
    return Tagger(rows, weights)


def _word_rows(messages: Iterable[LabelledMessage], most: int) -> tuple[dict[str, int], int]:
    """Each word's row, and how many are used often enough for a learnt vector beside the encoder's."""
    counts = Counter(features.word_key(word) for each in messages for word in Message(each.text, _SPELLER).words)
    frequent = ["", *(word for word, count in counts.most_common(most // 4) if count > 3)]
    words = list(dict.fromkeys([*frequent, *counts, *commonest()]))[:most]
    return {word: row for row, word in enumerate(words)}, len(frequent)


def _word_vectors(words: Iterable[str], encoder: WordEncoder, width: int) -> Floats:
    """The principal components of the encoder's vector for each word alone. An unknown word's are 0."""
    vectors = np.array([encoder.encode_words([word]).mean(axis=0) for word in words])
    vectors -= vectors.mean(axis=0)
    reduced: Floats = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -width:]
    reduced /= np.sqrt((reduced**2).mean(axis=1, keepdims=True)) * 1.5
    reduced[0] = 0
    return reduced


def _example(labelled: LabelledMessage, rows: Mapping[str, int], encoder: WordEncoder | None = None) -> Example:
    """The inputs, and for each head the labels that may be right."""
    message = Message(labelled.text, _SPELLER)
    ends = list(accumulate(len(piece.text) for piece in labelled.pieces))
    owners = np.searchsorted(ends, [start for start, _ in message.spans[1:-1]], side="right")
    unmarked = (Kind.NOTHING,) if labelled.flags is not None else _UNMARKED_IN_REAL_TURNS
    kinds, roles = [], []
    for piece in labelled.pieces:
        is_marked = piece.kind is not Kind.NOTHING
        kinds.append([kind is piece.kind if is_marked else kind in unmarked for kind in KINDS])
        roles.append([role in piece.roles or not is_marked for role in ROLES])
    example: Example = {
        "rows": features.word_rows(message, rows),
        "shapes": features.shapes(message),
        "kinds": np.array(kinds)[owners],
        "roles": np.array(roles)[owners],
        "owners": owners,
        "purposes": np.array([purpose in labelled.purposes for purpose in PURPOSES]),
        "flags": np.array([flag in (labelled.flags or ()) for flag in FLAGS], np.float32),
        "is_whole": np.array([labelled.flags is not None]),
    }
    if encoder and (states := features.word_states(message, encoder)) is not None:
        example["states"] = states.astype(np.float16)
    return example


def _batches(examples: list[Example], size: int, random: Random) -> Iterator[dict[str, Tensor]]:
    """Messages of one length go together, so that none is padded."""
    groups = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        groups[len(example["owners"]), "states" in example].append(example)
    for (length, _), group in groups.items():
        for start in range(0, len(group) if length else 0, size):
            batch = group[start : start + size]
            yield {name: torch.from_numpy(np.stack([example[name] for example in batch])) for name in batch[0]}


def _name_cues(batch: Mapping[str, Tensor]) -> Tensor:
    """A made-up vocabulary, which has most of the names, and spells a word or two here and there by chance."""
    owners, cues = batch["owners"], []
    is_felt = batch["kinds"][..., KINDS.index(Kind.FEELING)] & batch["is_whole"]
    for kind, known, by_chance in _CUE_RATES.values():
        draws = torch.rand(len(owners), int(owners.max()) + 1).gather(1, owners)
        more_often = torch.where(is_felt & (kind is Kind.TITLE), _CHANCE_IN_A_FEELING, 1)
        stray = torch.rand(owners.shape) < by_chance * more_often
        stray = stray | (stray.roll(1, 1) & (torch.rand(owners.shape) < 0.4))
        cues.append((batch["kinds"][..., KINDS.index(kind)] & (draws < known)) | stray)
    return nn.functional.pad(torch.stack(cues, -1).float(), (0, 0, 1, 1))


def _loss(network: TaggerNetwork, batch: Mapping[str, Tensor]) -> Tensor:
    words, whole = network(batch["rows"], torch.cat([batch["shapes"], _name_cues(batch)], -1), batch.get("states"))
    kinds, roles, begins = words[:, 1:-1].split([len(KINDS), len(ROLES), 1], -1)
    purposes, flags = whole.split([len(PURPOSES), len(FLAGS)], -1)
    owners, is_marked = batch["owners"], ~batch["kinds"][..., 0]
    firsts = nn.functional.pad(owners[:, 1:] != owners[:, :-1], (1, 0), value=True).float()
    flag_weights = batch["is_whole"] * (1 + batch["flags"])  # Each flag is rare.
    phrase_lengths = (owners[:, :, None] == owners[:, None]).sum(-1)
    return (
        0.7 * _surprise(kinds, batch["kinds"]).sum()
        + 1.5 * (_surprise(roles, batch["roles"]) / phrase_lengths.sqrt()).sum()
        + 0.3 * binary_cross_entropy_with_logits(begins[..., 0], firsts, is_marked.float(), reduction="sum")
        + _surprise(purposes, batch["purposes"]).sum()
        + 2 * binary_cross_entropy_with_logits(flags, batch["flags"], flag_weights, reduction="sum")
    )


def _surprise(logits: Tensor, may_be_right: Tensor) -> Tensor:
    """The negative log-probability of the labels that may be right, taken together."""
    return logits.logsumexp(-1) - logits.masked_fill(~may_be_right, -1e4).logsumexp(-1)
