"""The sentence encoder: all-MiniLM-L6-v2 as int8 ONNX, from Hugging Face or from a folder."""

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from engine.domain.film import Floats
from engine.ports import Encoder

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # The shipped weights were trained on this one's vectors.
NETWORK = "onnx/model_quantized.onnx"
VOCABULARY = "tokenizer.json"
WIDTH = 384
MAX_TOKENS = 256  # The model's own limit.
MAX_CHARACTERS = 16 * MAX_TOKENS  # More than those tokens can hold, so a huge text is not tokenised for nothing.
MOST_TOKENS_OF_A_WORD = 4
MAX_THREADS = 4

log = logging.getLogger(__name__)


class OnnxEncoder:
    """Safe to share between threads.

    The int8 network scales its activations by the largest in the batch, so a text's vector would shift with its
    neighbours (cosine down to 0.93). Each text therefore runs alone, and the threads take a text each.
    """

    def __init__(self, network: Path, vocabulary: Path, threads: int) -> None:
        tokenizer = Tokenizer.from_file(vocabulary)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._threads = threads

    def encode(self, texts: Sequence[str]) -> Floats:
        return np.array(self._each(self._vector, texts), dtype=np.float32).reshape(len(texts), WIDTH)

    def encode_tokens(self, texts: Sequence[str]) -> list[Floats]:
        return self._each(lambda text: self._states(self._ids(text)), texts)

    def encode_words(self, words: Sequence[str]) -> Floats:
        start, end = self._ids("")
        pieces = [[start], *(self._ids(word)[1:-1][:MOST_TOKENS_OF_A_WORD] for word in words), [end]]
        firsts = np.cumsum([0, *map(len, pieces[:-1])])
        states: Floats = self._states([token for piece in pieces for token in piece])[firsts]
        return states

    def _each(self, encode: Callable[[str], Floats], texts: Sequence[str]) -> list[Floats]:
        if len(texts) < 2:
            return [encode(text) for text in texts]
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(encode, texts))

    def _vector(self, text: str) -> Floats:
        mean: Floats = self._states(self._ids(text)).mean(axis=0)
        return mean / float(np.linalg.norm(mean))

    def _ids(self, text: str) -> list[int]:
        valid = text[:MAX_CHARACTERS].encode(errors="ignore").decode()  # The tokenizer refuses half an emoji.
        return list(self._tokenizer.encode(valid).ids)

    def _states(self, tokens: list[int]) -> Floats:
        ids = np.array([tokens], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Floats = self._session.run(None, inputs)[0][0]
        return states


def load_encoder(folder: Path | None = None, *, threads: int | None = None) -> Encoder | None:
    """The encoder in `folder`, or Hugging Face's, downloaded on first use. None if it cannot be had."""
    try:
        network, vocabulary = (
            _in_folder(folder, name) if folder else _from_hub(name) for name in (NETWORK, VOCABULARY)
        )
        return OnnxEncoder(network, vocabulary, threads or min(os.cpu_count() or 1, MAX_THREADS))
    except Exception as error:  # The hub, its HTTP client and onnxruntime share no narrower type.
        source = folder or "Hugging Face"
        log.warning("No sentence encoder from %s (%s): words are counted instead.", source, type(error).__name__)
        return None


def _in_folder(folder: Path, name: str) -> Path:
    """The folder may be a copy of the repository, or hold just the two files."""
    return folder / name if (folder / name).exists() else folder / Path(name).name


def _from_hub(name: str) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    cached = Path(HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}", "snapshots", REVISION, name)
    if cached.is_file():
        return cached
    from huggingface_hub import hf_hub_download  # Slow to import.

    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
