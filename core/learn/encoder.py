"""Sentence vectors from a transformer on ONNX Runtime, fetched once from the Hugging Face hub."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from codelearner.core.errors import CodeLearnerError
from codelearner.core.progress import Progress, silently

Vectors = NDArray[np.int8]
"""Texts by 2 by the encoder's width. Only their directions count, so a byte a number is enough.

The first vector is the mean of the last layer, which holds what a text is about. The second is the
mean of two inner layers, which still hold how it is put: its syntax, tone and style.
"""

MOST_TOKENS = 128
_MOST_CHARACTERS = 20 * MOST_TOKENS
_TOKENIZER = "tokenizer.json"
_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_LAYER = re.compile(rb"/encoder/layer\.(\d+)/output/LayerNorm/Add_1_output_0")
_PATIENCE_SECONDS = 5
_MOST_THREADS = 4


class Encoder:
    def __init__(self, name: str, progress: Progress = silently) -> None:
        """Takes a folder or a hub model. If it cannot be had, the error says why in a phrase."""
        # Both libraries read these as they load.
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")
        folder = Path(name).expanduser()
        if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            folder = _from_hub(name, progress)
        self._pool = ThreadPoolExecutor(_threads())  # one for all callers, so that the limit holds
        try:
            self._load(folder)
            self.width = self.encode(["a trial"]).shape[2]
        except Exception as error:  # neither library has a narrower type
            raise CodeLearnerError(
                f"{name} does not hold a text encoder's {_TOKENIZER} and model.onnx"
            ) from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One text at a time: a quantised model scales a batch as a whole, so that in a batch a
        text's vector would depend on the others."""
        means = np.array(list(self._pool.map(self._means, texts)))  # Ctrl+C cancels those waiting
        largest = np.abs(means).max(axis=2, keepdims=True).clip(min=1e-12)
        vectors: Vectors = np.rint(127 * means / largest).astype(np.int8)
        return vectors

    def _load(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        graph = next(folder / name for name in _GRAPHS if (folder / name).is_file()).read_bytes()
        vocabulary = (folder / _TOKENIZER).read_bytes()
        self.fingerprint = sha256(sha256(graph).digest() + vocabulary).hexdigest()[:16]
        self._tokenizer = Tokenizer.from_str(vocabulary.decode()).compile()
        self._truncation = Truncation(MOST_TOKENS)
        inner = _inner_layers(graph)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(
            graph + b"".join(map(_as_output, inner)), options, ["CPUExecutionProvider"]
        )
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        last = self._session.get_outputs()[0].name
        self._outputs = [last, *(name.decode() for name in inner)]

    def _means(self, text: str) -> NDArray[np.float32]:
        text = text[:_MOST_CHARACTERS].encode(errors="replace").decode()
        ids = np.array(
            [self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids]
        )
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        last, *inner = self._session.run(self._outputs, {key: given[key] for key in self._inputs})
        return np.stack([last[0].mean(axis=0), np.mean(inner or [last], axis=(0, 1, 2))])


def _threads() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdecimal() else min(_MOST_THREADS, os.cpu_count() or 1)


def _inner_layers(graph: bytes) -> list[bytes]:
    """The names of a BERT graph's states a third and two thirds of the way up, if it is one."""
    names = {int(found[1]) + 1: found[0] for found in _LAYER.finditer(graph)}
    depth = len(names) + 1  # the last layer has the name of the graph's own output
    return [names[layer] for layer in sorted({depth // 3, 2 * depth // 3}) if layer in names]


def _as_output(name: bytes) -> bytes:
    """Protobuf merges messages that are laid end to end, so this, after a model, adds an output."""
    for field in (1, 12, 7):  # ValueInfoProto.name in GraphProto.output in ModelProto.graph
        name = bytes([field << 3 | 2, len(name)]) + name
    return name


def _from_hub(name: str, progress: Progress) -> Path:
    """The model's folder in the hub's cache. The network is used only if it is not there yet."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub import try_to_load_from_cache as cached
    from huggingface_hub.errors import EntryNotFoundError, HFValidationError

    try:
        tokenizer = cached(name, _TOKENIZER)
        if isinstance(tokenizer, str) and any(isinstance(cached(name, g), str) for g in _GRAPHS):
            return Path(tokenizer).parent
        progress(f"Fetching {name} from the Hugging Face hub, once", 0, 0)
        # A download keeps trying where there is no network. This asks once.
        get_hf_file_metadata(hf_hub_url(name, _TOKENIZER), timeout=_PATIENCE_SECONDS)
        folder = Path(hf_hub_download(name, _TOKENIZER)).parent
        for graph in _GRAPHS:
            try:
                hf_hub_download(name, graph)
            except EntryNotFoundError:
                continue
            return folder
    except HFValidationError as error:
        raise CodeLearnerError(f"there is no folder {name}") from error
    except Exception as error:  # the hub, its HTTP client and the disk each have their own types
        raise CodeLearnerError(f"{name} could not be fetched from the hub") from error
    raise CodeLearnerError(f"{name} has no ONNX file on the hub")
