"""The transformer as an int8 ONNX graph, from embedded tokens to one pooled vector per text.

A batch holds texts of one length, so there is neither padding nor a mask.
"""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from paperkin.arrays import quantise_rows
from paperkin.encoder.checkpoint import Checkpoint

_RUNTIME = "com.microsoft"
# Seven bits: on AVX2 without VNNI, a pair of full eight-bit products can saturate.
_WEIGHT_LIMIT = 63
_ZERO = np.uint8(128)
_LAST_AXIS = np.array([-1])


def build_graph(checkpoint: Checkpoint) -> bytes:
    graph = _Graph(checkpoint)
    states = graph.normalise(graph.flatten("tokens"), "embeddings.LayerNorm")
    for layer in range(checkpoint.config["num_hidden_layers"]):
        states = graph.block(states, f"encoder.layer.{layer}")
    return graph.finish(graph.pool(states))


class _Graph:
    """Values are named by strings; anything else passed to an operator becomes a constant."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._config = checkpoint.config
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
            "LayerNormalization", states, *self._checkpoint.layer(name), epsilon=epsilon
        )

    def pool(self, states: str) -> str:
        if self._config.get("pooling_mode_cls_token") or self._config.get("pooling_mode") == "cls":
            return self._op("Gather", self._unflatten(states), np.array(0), axis=1)
        return self._op("ReduceMean", self._unflatten(states), np.array([1]), keepdims=0)

    def finish(self, output: str) -> bytes:
        tokens = helper.make_tensor_value_info("tokens", TensorProto.FLOAT, ["n", "l", self._width])
        pooled = helper.make_tensor_value_info(output, TensorProto.FLOAT, ["n", self._width])
        graph = helper.make_graph(self._nodes, "encoder", [tokens], [pooled], self._constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()
        )

    def _unflatten(self, states: str) -> str:
        return self._op("Reshape", states, self._batch_shape)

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
        weight, bias = self._checkpoint.layer(name)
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
