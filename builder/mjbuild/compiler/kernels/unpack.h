// Reads the weights file, whose layout `builder/mjbuild/compiler/pack.py` describes.
#pragma once
#include "convolution.h"

static uint8_t *unread;

INLINE void *take(size_t bytes) {
  unread += bytes;
  return unread - bytes;
}

OUTLINE float *take_floats(int count) {
  const uint8_t *planes = take(4 * count);
  uint8_t *bytes = reserve(4 * count);
  ROLLED(int i = 0; i < 4 * count; i++) bytes[i] = planes[i % 4 * count + i / 4];
  return (float *)bytes;
}

// As in `symmetry.py`.
typedef struct {
  int8_t field, step, direction, unused;
} Symmetry;

// Adds a turned copy of one filter to another.
OUTLINE void add_turned(Shape shape, Symmetry by, const int8_t *filter, int8_t *to) {
  const int last = shape.side - 1, field = shape.inputs % by.field ? 1 : by.field;
  ROLLED(int y = 0; y <= last; y++)
    ROLLED(int x = 0; x <= last; x++) {
      int tap = by.direction > 0 ? x * shape.side + last - y : (last - x) * shape.side + y;
      const int8_t *from = filter + tap * shape.inputs;
      ROLLED(int c = 0; c < shape.inputs; c++)
        *to++ += from[(c & -field) + ((c - by.step) & (field - 1))];
    }
}

OUTLINE Layer take_layer(Shape shape, int16_t *arrange(Shape, const int8_t *)) {
  const int outputs = shape.groups * shape.outputs, size = shape.side * shape.side * shape.inputs;
  const Range range = *(Range *)take(sizeof(Range));
  const Symmetry by = *(Symmetry *)take(sizeof(Symmetry));
  const float *factors = take_floats(2 * outputs);
  int8_t *filters = take(outputs * size);
  ROLLED(int filter = 0; filter < outputs; filter++)
    if (filter % by.field >= by.step)
      add_turned(shape, by, filters + (filter - by.step) * size, filters + filter * size);
  return (Layer){arrange(shape, filters), factors, factors + outputs, range};
}
