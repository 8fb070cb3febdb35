"""The transformer as an int8 ONNX graph, from embedded tokens to one pooled vector per text.

A batch holds texts of one length, so there is neither padding nor a mask.
"""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from paperkin.arrays import quantise_rows
from paperkin.encoder.pipeline import DenseLayer
from paperkin.encoder.pretrained import PretrainedModel

_RUNTIME = "com.microsoft"
# Seven bits: on AVX2 without VNNI, a pair of full eight-bit products can saturate.
_WEIGHT_LIMIT = 63
_ZERO = np.uint8(128)
_TOKEN_AXIS, _LAST_AXIS = np.array([1]), np.array([-1])


def build_graph(pretrained: PretrainedModel) -> tuple[bytes, int]:
    """The graph, and the width of its vectors."""
    graph = _Graph(pretrained)
    states = graph.normalise(graph.flatten("tokens"), "embeddings.LayerNorm")
    for layer in range(pretrained.config["num_hidden_layers"]):
        states = graph.block(states, f"encoder.layer.{layer}")
    pipeline = pretrained.pipeline
    vectors = graph.join([graph.pool(states, mode) for mode in pipeline.pooling])
    width = pretrained.config["hidden_size"] * len(pipeline.pooling)
    for dense in pipeline.layers:
        vectors, width = graph.dense(vectors, dense) if dense else (graph.unit(vectors), width)
    if pipeline.max_width and pipeline.max_width < width:
        vectors, width = graph.first(vectors, pipeline.max_width), pipeline.max_width
    return graph.finish(vectors, width), width


class _Graph:
    """Values are named by strings; anything else passed to an operator becomes a constant."""

    def __init__(self, pretrained: PretrainedModel) -> None:
        self._pretrained = pretrained
        self._config = pretrained.config
        self._width = self._config["hidden_size"]
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._batch_shape = self._op("Shape", "tokens")
        token_count = self._op("Shape", self.flatten("tokens"), end=1)
        self._zeros = self._op("Expand", _ZERO, token_count)

    def flatten(self, batch: str) -> str:
        return self._op("Reshape", batch, np.array([-1, self._width]))

    def block(self, states: str, name: str) -> str:
        quantised = self._quantise(states)
        projections = [
            self._unflatten(self._linear(quantised, f"{name}.attention.self.{role}"))
            for role in ("query", "key", "value")
        ]
        heads = self._config["num_attention_heads"]
        mixed = self._op("MultiHeadAttention", *projections, domain=_RUNTIME, num_heads=heads)
        states = self._residual(self.flatten(mixed), states, f"{name}.attention.output")
        wide = self._linear(self._quantise(states), f"{name}.intermediate.dense")
        return self._residual(self._op("Gelu", wide, domain=_RUNTIME), states, f"{name}.output")

    def normalise(self, states: str, name: str) -> str:
        epsilon = float(self._config["layer_norm_eps"])
        return self._op(
            "LayerNormalization", states, *self._pretrained.layer(name), epsilon=epsilon
        )

    def pool(self, states: str, mode: str) -> str:
        batch = self._unflatten(states)
        if mode in ("cls", "lasttoken"):
            return self._token(batch, 0 if mode == "cls" else -1)
        if mode == "max":
            return self._op("ReduceMax", batch, _TOKEN_AXIS, keepdims=0)
        weights = self._op("Expand", np.float32(1), self._op("Shape", batch, start=1, end=2))
        if mode == "weightedmean":
            weights = self._op("CumSum", weights, np.array(0))
            batch = self._op("Mul", batch, self._op("Unsqueeze", weights, _LAST_AXIS))
        total = self._op("ReduceSum", weights)
        divisor = self._op("Sqrt", total) if mode == "mean_sqrt_len_tokens" else total
        # ReduceSum and ReduceMean add in an order that the batch's size decides.
        return self._op("Div", self._token(self._op("CumSum", batch, np.array(1)), -1), divisor)

    def join(self, parts: list[str]) -> str:
        return parts[0] if len(parts) == 1 else self._op("Concat", *parts, axis=1)

    def dense(self, vectors: str, layer: DenseLayer) -> tuple[str, int]:
        """In full precision: it runs once a text, not once a token."""
        name, tensor = layer.folder.name, self._pretrained.tensor
        weight = tensor(f"{name}.linear.weight")
        bias = [tensor(f"{name}.linear.bias")] if layer.has_bias else []
        output = self._op(layer.activation, self._op("Gemm", vectors, weight, *bias, transB=1))
        if layer.has_residual:
            if weight.shape[0] != weight.shape[1]:
                vectors = self._op("Gemm", vectors, tensor(f"{name}.residual.weight"), transB=1)
            output = self._op("Add", output, vectors)
        return output, len(weight)

    def unit(self, vectors: str) -> str:
        return self._op("LpNormalization", vectors)

    def first(self, vectors: str, count: int) -> str:
        return self._op("Slice", vectors, np.array([0]), np.array([count]), _LAST_AXIS)

    def finish(self, output: str, width: int) -> bytes:
        tokens = helper.make_tensor_value_info("tokens", TensorProto.FLOAT, ["n", "l", self._width])
        pooled = helper.make_tensor_value_info(output, TensorProto.FLOAT, ["n", width])
        graph = helper.make_graph(self._nodes, "encoder", [tokens], [pooled], self._constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()
        )

    def _unflatten(self, states: str) -> str:
        return self._op("Reshape", states, self._batch_shape)

    def _token(self, batch: str, place: int) -> str:
        return self._op("Gather", batch, np.array(place), axis=1)

    def _residual(self, values: str, states: str, name: str) -> str:
        change = self._linear(self._quantise(values), f"{name}.dense")
        return self.normalise(self._op("Add", change, states), f"{name}.LayerNorm")

    def _quantise(self, states: str) -> tuple[str, str]:
        """Bytes and their scale, which is per token so that no vector depends on its batch."""
        peak = self._op("ReduceMax", self._op("Abs", states), _LAST_AXIS)
        scale = self._op("Add", self._op("Mul", peak, np.float32(1 / 127)), np.float32(1e-12))
        by_row = self._op("Reshape", scale, _LAST_AXIS)
        return self._op("QuantizeLinear", states, by_row, self._zeros, axis=0), scale

    def _linear(self, quantised: tuple[str, str], name: str) -> str:
        weight, bias = self._pretrained.layer(name)
        codes, scales = quantise_rows(weight, _WEIGHT_LIMIT)
        inputs = (quantised[0], codes.T.copy(), quantised[1], scales, _ZERO)
        # The operator's own bias input would be multiplied by the per-token scale.
        return self._op("Add", self._op("MatMulIntegerToFloat", *inputs, domain=_RUNTIME), bias)

    def _op(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
