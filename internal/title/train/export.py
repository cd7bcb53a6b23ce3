"""Writes the files that the Go packages embed."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from network import SIZE, Network

TITLE = Path(__file__).parent.parent


def linear(layer: nn.Linear) -> Tensor:
    return layer.weight.T if layer.bias is None else torch.cat([layer.weight.T, layer.bias[None]])


def memory(layer: nn.LSTM) -> Tensor:
    """Negated, and the third gate doubled, so that one squash serves all four."""
    gates = -torch.cat([layer.weight_ih_l0.T, layer.weight_hh_l0.T, (layer.bias_ih_l0 + layer.bias_hh_l0)[None]])
    gates[:, SIZE : SIZE * 3 // 2] *= 2
    return gates


def weights(n: Network) -> bytes:
    """In the order of network.loaded."""
    matrices = [
        *(n.features.weight[:-1], linear(n.word), memory(n.onward), memory(n.backward), linear(n.mix), linear(n.sentence), linear(n.gist)),
        -torch.cat([linear(n.heads), linear(n.task)], 1).T,
        *(linear(n.choice_word), linear(n.choice), linear(n.chosen), linear(n.start)),
        *(n.kind.weight, n.width.weight, n.room.weight, n.place.weight, n.step.weight, linear(n.recurrent), linear(n.query)),
    ]
    return np.array([m.shape for m in matrices], "<u4").tobytes() + b"".join(m.numpy().astype("<f4").tobytes() for m in matrices)


def fnv(word: str) -> int:
    value = 2166136261
    for byte in word.encode():
        value = (value ^ byte) * 16777619 % 2**32
    return value


def vectors(n: Network, words: list[str]) -> bytes:
    hashes, first = np.unique(np.array([fnv(word) for word in words], "<u4"), return_index=True)
    levels = ((n.vectors(torch.from_numpy(first) + 1) + 1) * 7.5).round().byte().numpy()
    return len(hashes).to_bytes(4, "little") + hashes.tobytes() + (levels[:, ::2] | levels[:, 1::2] << 4).tobytes()


def write(n: Network, words: list[str], costs: list[float]) -> None:
    """costs is what the first lessons' names cost here, which the Go network must find too."""
    (TITLE / "network/weights.bin").write_bytes(weights(n))
    (TITLE / "lexicon/compiled/vectors.bin").write_bytes(vectors(n, words))
    (TITLE / "train/testdata/costs.json").write_text(json.dumps([round(cost, 3) for cost in costs]) + "\n")
