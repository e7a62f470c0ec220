"""From a trained run to checked ONNX files in a models folder."""
