"""A small causal language model on ONNX Runtime."""
