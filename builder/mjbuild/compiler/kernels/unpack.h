// Reads the weights file, whose layout `builder/mjbuild/compiler/pack.py` describes.
#pragma once
#include "convolution.h"

static uint8_t *unread;

OUTLINE void *take(size_t bytes) {
  uint8_t *start = unread;
  unread += (bytes + 3) & -4;
  return start;
}

// A steerable filter was stored as its difference from the one `step` before it, turned.
OUTLINE int8_t *take_filters(int count, int size) {
  const uint16_t *header = take(2 * sizeof(uint16_t));
  int field = header[0], step = header[1];
  const uint16_t *turned = take(step < field ? size * sizeof(uint16_t) : 0);
  int8_t *filters = take(count * size);
  for (int filter = 0; filter < count; filter++)
    if (filter % field >= step)
      for (int i = 0; i < size; i++)
        filters[filter * size + i] += filters[(filter - step) * size + turned[i]];
  return filters;
}

OUTLINE Layer take_layer(Shape shape, int16_t *arrange(Shape, const int8_t *)) {
  int outputs = shape.groups * shape.outputs;
  Layer layer;
  layer.range = *(Range *)take(sizeof(Range));
  layer.factors = take(outputs * sizeof(float));
  layer.biases = take(outputs * sizeof(float));
  layer.weights = arrange(shape, take_filters(outputs, shape.side * shape.side * shape.inputs));
  return layer;
}
