"""Build a BERT token classifier's ONNX graph from its safetensors, without PyTorch.

The graph reads several short windows packed into one sequence. A block mask keeps them apart and activations are
quantised token by token, so a window's result does not depend on what it was packed with.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open


class _Builder:
    def __init__(self, weights: Any, config: dict[str, Any], quantise: bool) -> None:
        self.weights, self.config, self.quantise = weights, config, quantise
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self.weights.get_tensor(name), dtype=np.float32)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        self.nodes.append(helper.make_node(kind, names, [f"n{len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])

    def dense(self, x: str, *names: str) -> str:
        weight = np.concatenate([self.tensor(f"{name}.weight") for name in names]).T
        bias = np.concatenate([self.tensor(f"{name}.bias") for name in names])
        if not self.quantise or names == ("classifier",):
            return self.op("Add", self.op("MatMul", x, weight), bias)
        # Seven-bit weights don't saturate on processors without VNNI.
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-8) / 63
        step = self.op("Mul", self.op("ReduceMax", self.op("Abs", x), axes=[1]), np.float32(1 / 127))
        rounded = self.op("QuantizeLinear", self.op("Div", x, step), np.float32(1), np.uint8(128))
        product = self.op(
            "MatMulIntegerToFloat",
            rounded,
            np.round(weight / scale).astype(np.int8),
            np.float32(1),
            scale.astype(np.float32),
            np.uint8(128),
            domain="com.microsoft",
        )
        return self.op("Add", self.op("Mul", product, step), bias)

    def norm(self, x: str, name: str) -> str:
        weight, bias = self.tensor(f"{name}.LayerNorm.weight"), self.tensor(f"{name}.LayerNorm.bias")
        return self.op("LayerNormalization", x, weight, bias, epsilon=self.config["layer_norm_eps"])

    def embed(self) -> str:
        table = self.tensor("bert.embeddings.word_embeddings.weight")
        stored = table.astype(np.float16) if self.quantise else table
        tokens = self.op("Cast", self.op("Gather", stored, "ids"), to=TensorProto.FLOAT)
        places = self.tensor("bert.embeddings.position_embeddings.weight")
        places = places + self.tensor("bert.embeddings.token_type_embeddings.weight")[0]
        return self.norm(self.op("Add", tokens, self.op("Gather", places, "positions")), "bert.embeddings")

    def layer(self, x: str, name: str) -> str:
        heads, width = self.config["num_attention_heads"], self.config["hidden_size"]
        packed = self.dense(x, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        shaped = self.op("Reshape", packed, np.array([-1, 3, heads, width // heads]))
        by_head = self.op("Transpose", shaped, perm=[1, 2, 0, 3])
        query, key, value = (self.op("Gather", by_head, np.int64(index)) for index in range(3))
        scores = self.op("MatMul", query, self.op("Transpose", key, perm=[0, 2, 1]))
        scores = self.op("Add", self.op("Mul", scores, np.float32((width // heads) ** -0.5)), "mask")
        mixed = self.op("Transpose", self.op("MatMul", self.op("Softmax", scores), value), perm=[1, 0, 2])
        attended = self.dense(self.op("Reshape", mixed, np.array([-1, width])), f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", attended, x), f"{name}.attention.output")
        inner = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"), domain="com.microsoft")
        return self.norm(self.op("Add", self.dense(inner, f"{name}.output.dense"), x), f"{name}.output")


def build(folder: Path, target: Path, quantise: bool = True) -> None:
    """Write a graph from token ids, positions and an additive mask to each token's label probabilities."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    with safe_open(folder / "model.safetensors", "np") as weights:
        builder = _Builder(weights, config, quantise)
        x = builder.embed()
        for index in range(config["num_hidden_layers"]):
            x = builder.layer(x, f"bert.encoder.layer.{index}")
        output = builder.op("Softmax", builder.dense(x, "classifier"))
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["n"]),
        helper.make_tensor_value_info("positions", TensorProto.INT64, ["n"]),
        helper.make_tensor_value_info("mask", TensorProto.FLOAT, ["n", "n"]),
    ]
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["n", len(config["id2label"])])]
    graph = helper.make_graph(builder.nodes, "names", inputs, outputs, builder.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), target)
