// 1×1 convolution between C8 fields, in half the products.
//
// Turning the input by 180° swaps the halves of each field, and must do the same to the output. So
// the weights between two fields are 4×4 blocks [[P, Q], [Q, P]], and for halves (a, b) twice the
// output is (S + D, S − D), where S = (P + Q)(a + b) and D = (P − Q)(a − b). This is exact.
#pragma once
#include "convolution.h"

// Two fields at a time: `inputs` and `outputs` are multiples of 16.
INLINE void half_turn(Shape shape, const Layer *layer, Map in, Map out) {
  const int inputs = shape.inputs, half = inputs / 2;
  uint8_t *before = top;
  int16_t *folded = reserve(4 * inputs * sizeof(int16_t));  // [pixel][a + b, a − b][half]
  const int16_t *from[4] = {folded, folded + inputs, folded + 2 * inputs, folded + 3 * inputs};
  for (Cursor at = {0, 0}; at.y < out.height;) {
    Quad quad = next_quad(shape, in, out, &at);
    ROLLED(int c = 0; c < half; c += 8)
      UNROLLED(int p = 0; p < 4; p++) {
        v128_t one = load(quad.from[p] + 2 * c), two = load(quad.from[p] + 2 * c + 8);
        v128_t a = wasm_i64x2_shuffle(one, two, 0, 2), b = wasm_i64x2_shuffle(one, two, 1, 3);
        store(folded + p * inputs + c, wasm_i16x8_add(a, b));
        store(folded + p * inputs + half + c, wasm_i16x8_sub(a, b));
      }
    const int16_t *weights = layer->weights;
    ROLLED(int channel = 0; channel < shape.outputs; channel += 16) {
      v128_t parts[2][2][4];  // [field][S, D][pixel]
      ROLLED(int part = 0; part < 2; part++) {
        Sums sums[4] = {0};
        weights = multiply(sums, from, part * half, weights, half);
        UNROLLED(int p = 0; p < 4; p++)
          parts[0][part][p] = sums[p].left, parts[1][part][p] = sums[p].right;
      }
      ROLLED(int field = 0; field < 2; field++) {
        Sums sums[4];
        UNROLLED(int p = 0; p < 4; p++) {
          v128_t s = parts[field][0][p], d = parts[field][1][p];
          sums[p] = (Sums){wasm_i32x4_add(s, d), wasm_i32x4_sub(s, d)};
        }
        finish_quad(shape, sums, layer, &quad, channel + 8 * field);
      }
    }
  }
  top = before;
}

OUTLINE int16_t *half_turn_weights(Shape shape, const int8_t *filters) {
  int half = shape.inputs / 2;
  int16_t *weights = reserve(shape.outputs * half * sizeof(int16_t));
  for (int output = 0; output < shape.outputs / 2; output++)
    for (int input = 0; input < half; input++) {
      const int8_t *p = filters + (output + output / 4 * 4) * shape.inputs + input + input / 4 * 4;
      weights[weight_index(output, 0, input, 2, half)] = p[0] + p[4];
      weights[weight_index(output, 1, input, 2, half)] = p[0] - p[4];
    }
  return weights;
}
