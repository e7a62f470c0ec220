"""Compiles the ONNX graphs to one wasm SIMD module and a file of weights."""
