"""Runs KataGo's networks: their file, their inputs, and a graph of their layers for onnxruntime."""
