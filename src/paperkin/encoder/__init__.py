"""A BERT-shaped sentence encoder, run as an int8 ONNX graph."""
