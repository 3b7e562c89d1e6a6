"""Writes the networks for ONNX Runtime, and refuses to if it would answer differently from torch."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from linemend._support.saving import save
from linemend.errors import VerificationError
from linemend.models.runtime import open_session

_LARGE_TABLE, _LARGE_MATRIX = 100_000, 5_000
TOLERANCE = 0.03  # In probability. The tables' rounding to eight bits causes nearly all of the difference.


def export_language(model: nn.Module, tokens: Tensor, shapes: Tensor, path: Path) -> float:
    return _export(model, {"tokens": tokens, "shapes": shapes}, 0, path, compact=True)


def export_combiner(model: nn.Module, features: Tensor, end_tokens: Tensor, language: Tensor, path: Path) -> float:
    return _export(model, {"features": features[:1], "end_tokens": end_tokens[:1], "language": language[:1]}, 1, path)


def export_perceptron(model: nn.Module, features: Tensor, path: Path) -> float:
    return _export(model, {"features": features}, 0, path)


@torch.no_grad()
def _export(model: nn.Module, inputs: dict[str, Tensor], rows_axis: int, path: Path, compact: bool = False) -> float:
    """Traces a few rows, then compares on all of them. Returns the largest difference in probability.

    `compact` rounds the weights to fewer bits, which only the large networks need.
    """
    few = tuple(each.narrow(rows_axis, 0, min(20, each.shape[rows_axis])) for each in inputs.values())
    with warnings.catch_warnings(action="ignore"):  # The tracer warns of every LSTM; the comparison below is the check.
        axes = {
            name: {rows_axis: "rows"} | ({1: "tokens"} if name in ("tokens", "shapes") else {})
            for name in (*inputs, "odds")
        }
        torch.onnx.export(
            model,
            few,
            traced := io.BytesIO(),  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=["odds"],
            dynamic_axes=axes,
            dynamo=False,
        )
    data = traced.getvalue()
    if compact:
        data = _with_short_floats(_with_small_tables(onnx.load_from_string(data))).SerializeToString()
    exported = open_session(data, 0).run(None, {name: each.numpy() for name, each in inputs.items()})[0]
    difference = float((torch.from_numpy(exported).sigmoid() - model(*inputs.values()).sigmoid()).abs().max())
    if not difference <= TOLERANCE:
        raise VerificationError(
            "export_differs", f"The exported {path.name} differs from the trained one; try another version of torch."
        )
    save(path, data, replace=True)
    return difference


def _with_small_tables(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores each large embedding table in eight bits, and scales only the rows that are looked up."""
    tables = {table.name: table for table in model.graph.initializer if np.prod(table.dims) >= _LARGE_TABLE}
    nodes = []
    for node in model.graph.node:
        nodes.append(node)
        if node.op_type == "Gather" and (table := tables.get(node.input[0])):
            weights, rows = numpy_helper.to_array(table), node.output[0]
            scales = np.abs(weights).max(1, keepdims=True).clip(min=1e-9) / 127
            table.CopyFrom(numpy_helper.from_array(np.round(weights / scales).astype(np.int8), table.name))
            model.graph.initializer.append(numpy_helper.from_array(scales.astype(np.float32), f"{rows}_scales"))
            node.output[0] = f"{rows}_small"
            nodes += (
                helper.make_node("Cast", [f"{rows}_small"], [f"{rows}_unscaled"], to=onnx.TensorProto.FLOAT),
                helper.make_node("Gather", [f"{rows}_scales", node.input[1]], [f"{rows}_scale"]),
                helper.make_node("Mul", [f"{rows}_unscaled", f"{rows}_scale"], [rows]),
            )
    return _with_nodes(model, nodes)


def _with_short_floats(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores the other large weights in sixteen bits. ONNX Runtime widens them once, when it loads the model."""
    casts = []
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and np.prod(weights.dims) >= _LARGE_MATRIX:
            name = weights.name
            weights.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}_short")
            )
            casts.append(helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    return _with_nodes(model, [*casts, *model.graph.node])


def _with_nodes(model: onnx.ModelProto, nodes: list[onnx.NodeProto]) -> onnx.ModelProto:
    graph = model.graph
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, graph.initializer))
    return model
