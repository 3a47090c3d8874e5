"""Writes a BERT model's published safetensors as an ONNX graph with 8-bit weights.

The graph reads one text at a time, so it needs no padding and no attention mask. Attention and
the quantised products are ONNX Runtime's fused operators.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_FUSED = "com.microsoft"
# Processors without VNNI add two products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 64
_LARGEST_EMBEDDING = 127
_ROWS_AT_ONCE = 8192


def convert(safetensors: Path, config: Path, graph: Path) -> Path:
    """Write `graph`, and return the file of weights beside it, which the runtime maps into memory.

    A classifier's graph gives its logits, and any other gives the state of each token.
    """
    with safe_open(safetensors, "numpy") as tensors:
        model = _Builder(tensors, json.loads(config.read_bytes())).model()
    weights = graph.with_name(f"{graph.name}.data")
    weights.unlink(missing_ok=True)  # The library would append to what an interrupted run left.
    onnx.save(model, graph, save_as_external_data=True, location=weights.name)
    return weights


def _quantised(rows: NDArray[Any], largest: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Whole numbers up to `largest`, and for each row the scale that restores it."""
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-12) / largest
    return np.rint(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class _Builder:
    """Each method adds nodes to the graph, and returns the name of their output."""

    def __init__(self, tensors: Any, config: dict[str, Any]) -> None:
        self._tensors, self._config = tensors, config
        self._is_classifier = "classifier.weight" in tensors.keys()  # noqa: SIM118
        self._root = "bert." if self._is_classifier else ""
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        states, layers = self._embeddings(), self._config["num_hidden_layers"]
        for number in range(layers):
            # A classifier reads only the first token, so its last layer computes no other.
            only_first = self._is_classifier and number == layers - 1
            states = self._layer(f"{self._root}encoder.layer.{number}", states, only_first)
        if self._is_classifier:
            pooled = self._node("Tanh", self._exact_linear("bert.pooler.dense", states))
            states = self._exact_linear("classifier", pooled)
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
            for name in ("input_ids", "token_type_ids", "position_ids")
        ]
        output = helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, None, None])
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8)

    def _embeddings(self) -> str:
        name = f"{self._root}embeddings"
        table = self._tensors.get_slice(f"{name}.word_embeddings.weight")
        size = table.get_shape()[0]
        parts = [
            _quantised(table[at : min(at + _ROWS_AT_ONCE, size)], _LARGEST_EMBEDDING)
            for at in range(0, size, _ROWS_AT_ONCE)
        ]
        rows, scales = map(np.concatenate, zip(*parts, strict=True))
        whole = self._node("Gather", self._constant(rows), "input_ids")
        words = self._node(
            "Mul",
            self._node("Cast", whole, to=TensorProto.FLOAT),
            self._node("Gather", self._constant(scales[:, None]), "input_ids"),
        )
        types, positions = (
            self._node("Gather", self._stored(f"{name}.{kind}_embeddings.weight"), f"{kind}_ids")
            for kind in ("token_type", "position")
        )
        return self._normalised(name, words, self._node("Add", types, positions))

    def _layer(self, name: str, states: str, only_first: bool) -> str:
        wanted = self._node("Gather", states, self._constant([0]), axis=1) if only_first else states
        attended = self._node(
            "MultiHeadAttention",
            self._linear(f"{name}.attention.self.query", wanted),
            self._linear(f"{name}.attention.self.key", states),
            self._linear(f"{name}.attention.self.value", states),
            domain=_FUSED,
            num_heads=self._config["num_attention_heads"],
        )
        attended = self._linear(f"{name}.attention.output.dense", attended)
        states = self._normalised(f"{name}.attention.output", attended, wanted)
        wide = self._node("Gelu", self._linear(f"{name}.intermediate.dense", states), domain=_FUSED)
        narrow = self._linear(f"{name}.output.dense", wide)
        return self._normalised(f"{name}.output", narrow, states)

    def _linear(self, name: str, states: str) -> str:
        rows, scales = _quantised(self._tensors.get_tensor(f"{name}.weight"), _LARGEST_WEIGHT)
        weights = self._constant(rows.T), self._constant(scales)
        bias = self._stored(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", states, *weights, "", bias, domain=_FUSED)

    def _exact_linear(self, name: str, states: str) -> str:
        weights = self._constant(self._tensors.get_tensor(f"{name}.weight").T)
        product = self._node("MatMul", states, weights)
        return self._node("Add", product, self._stored(f"{name}.bias"))

    def _normalised(self, name: str, states: str, residual: str) -> str:
        return self._node(
            "LayerNormalization",
            self._node("Add", states, residual),
            self._stored(f"{name}.LayerNorm.weight"),
            self._stored(f"{name}.LayerNorm.bias"),
            epsilon=self._config["layer_norm_eps"],
        )

    def _stored(self, name: str) -> str:
        return self._constant(self._tensors.get_tensor(name))

    def _constant(self, values: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name
