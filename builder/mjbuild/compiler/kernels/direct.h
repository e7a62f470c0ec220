// Convolution as it is defined, for any shape.
#pragma once
#include "convolution.h"

// With one group, the inputs under a row of the kernel are neighbours in memory: one long run.
INLINE int runs_in_row(Shape shape) { return shape.groups == 1 ? 1 : shape.side; }
INLINE int run_length(Shape shape) { return shape.side * shape.inputs / runs_in_row(shape); }

INLINE void direct(Shape shape, const Layer *layer, Map in, Map out) {
  for (Cursor at = {0, 0}; at.y < out.height;) {
    Quad quad = next_quad(shape, in, out, &at);
    const int16_t *weights = layer->weights;
    ROLLED(int channel = 0; channel < shape.groups * shape.outputs; channel += 8) {
      int first = shape.groups == 1 ? 0 : (unsigned)channel / shape.outputs * shape.inputs;
      Sums sums[4] = {0};
      ROLLED(int y = 0; y < shape.side; y++)
        UNROLLED(int x = 0; x < runs_in_row(shape); x++) {
          int offset = first + y * in.row + x * shape.groups * shape.inputs;
          weights = multiply(sums, quad.from, offset, weights, run_length(shape));
        }
      finish_quad(shape, sums, layer, &quad, channel);
    }
  }
}

// `filters` is [output][row][column][input]. A run of odd length ends in a weight of zero.
OUTLINE int16_t *direct_weights(Shape shape, const int8_t *filters) {
  int outputs = shape.groups * shape.outputs;
  int runs = shape.side * runs_in_row(shape), length = run_length(shape);
  int count = weight_index(outputs, 0, 0, runs, length);
  int16_t *weights = reserve(count * sizeof(int16_t));
  clear(weights, count);
  for (int output = 0; output < outputs; output++)
    for (int run = 0; run < runs; run++)
      for (int input = 0; input < length; input++)
        weights[weight_index(output, run, input, runs, length)] = *filters++;
  return weights;
}
