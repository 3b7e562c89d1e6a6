"""Runs a sentence-transformers model of the commonest design, BERT with mean pooling, in NumPy.

One query takes milliseconds, while importing torch takes seconds and a gigabyte. So a search uses this where it can.
"""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import erf, softmax

from linemend._support.arrays import Array
from linemend.lexicon.encoders.encoder import Encoding
from linemend.lexicon.encoders.tokenizer import load_tokenizer
from linemend.lexicon.linear_algebra import normalise
from linemend.lexicon.tensors import map_file, read_tensors

_MODULES = {"Transformer", "Pooling", "Normalize"}


def load_bert(folder: Path) -> Bert | None:
    """None if the folder holds another kind of model, or lacks a file.

    Rarer settings, such as a prompt or another way of pooling, are not read: check the result against an index's probe.
    """
    try:
        modules = {module["type"].rpartition(".")[2] for module in _read_json(folder / "modules.json")}
        config, settings = _read_json(folder / "config.json"), _read_json(folder / "sentence_bert_config.json")
        if modules - _MODULES or config["model_type"] != "bert" or settings.get("do_lower_case"):
            return None
        length = settings.get("max_seq_length") or _read_json(folder / "tokenizer_config.json")["model_max_length"]
        bert = Bert(folder, config, min(length, config["max_position_embeddings"]))
        bert.encode("")  # A missing weight shows here.
    except OSError, ValueError, KeyError:
        return None
    return bert


class Bert:
    def __init__(self, folder: Path, config: dict[str, Any], max_tokens: int) -> None:
        self._weights = read_tensors(map_file(folder / "model.safetensors"))
        self._tokenize = load_tokenizer(_read_json(folder / "tokenizer.json"), max_tokens)
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]

    def encode(self, text: str) -> Encoding:
        states = self._embed(self._tokenize(text))
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            states = self._residual(
                f"{layer}.attention.output", self._attend(f"{layer}.attention.self", states), states
            )
            expanded = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._residual(f"{layer}.output", expanded, states)
        return Encoding(normalise(states.mean(axis=0)), states)

    def _embed(self, tokens: list[int]) -> Array:
        words = self._weights["embeddings.word_embeddings.weight"][tokens].astype(np.float32)
        positions = self._weights["embeddings.position_embeddings.weight"][: len(tokens)]
        segment = self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._layer_norm("embeddings.LayerNorm", words + positions + segment)

    def _attend(self, name: str, states: Array) -> Array:
        queries, keys, values = (
            self._linear(f"{name}.{part}", states).reshape(len(states), self._heads, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(queries @ keys.swapaxes(1, 2) / math.sqrt(keys.shape[2]), axis=2)
        mixed: Array = (attention @ values).swapaxes(0, 1).reshape(states.shape)
        return mixed

    def _residual(self, name: str, inputs: Array, states: Array) -> Array:
        return self._layer_norm(f"{name}.LayerNorm", self._linear(f"{name}.dense", inputs) + states)

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs: Array = (self._weights[f"{name}.weight"] @ inputs.T).T + self._weights[f"{name}.bias"]
        return outputs

    def _layer_norm(self, name: str, states: Array) -> Array:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + self._epsilon)
        outputs: Array = scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return outputs


def _gelu(values: Array) -> Array:
    outputs: Array = 0.5 * values * (1 + erf(values / math.sqrt(2)))
    return outputs


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))
