"""A BERT-shaped sentence encoder, run as an int8 ONNX graph."""

from paperkin.encoder.model import DEFAULT_MODEL, Encoder

__all__ = ["DEFAULT_MODEL", "Encoder"]
