"""A BERT-shaped sentence encoder, run as an int8 ONNX graph."""

from paperkin.encoder.cache import DEFAULT_MODEL
from paperkin.encoder.model import Encoder

__all__ = ["DEFAULT_MODEL", "Encoder"]
