// 3×3 convolution of stride 2: 25 products give 2×2 outputs, where the direct way needs 36.
//
// Along one axis, two outputs share the middle one of five inputs. Winograd's F(2, 2) on the even
// inputs multiplies that only once, and is exact:
//
//   y0 = g0 (d0 − d2) + g1 d1 + (g0 + g2) d2
//   y1 = (g0 + g2) d2 + g1 d3 + g2 (d4 − d2)
//
// So the five places fall into three spans: the first output's, the shared one, and the second's.
#pragma once
#include "convolution.h"

INLINE int span_start(int place) { return place < 2 ? 0 : min(place, 3); }
INLINE int span_size(int place) { return place == 2 ? 1 : 2; }

// The places of a 5×5 patch are ordered so that each pair of spans is one run.
INLINE int place_in_patch(int y, int x) {
  int above = span_start(y), left = span_start(x);
  return 5 * above + left * span_size(y) + (y - above) * span_size(x) + x - left;
}

// Transforms eight channels of a patch.
INLINE void spread_phases(const int16_t *from, int row, int inputs, int16_t *to) {
  v128_t middle[5];
  UNROLLED(int i = 2; i < 7; i++) {
    const int y = i % 5;
    v128_t centre = load(from + y * row + 2 * inputs);
    UNROLLED(int x = 0; x < 5; x++) {
      v128_t d = x == 2 ? centre : load(from + y * row + x * inputs);
      if (x % 4 == 0) d = wasm_i16x8_sub(d, centre);
      if (y == 2) middle[x] = d;
      store(to + place_in_patch(y, x) * inputs, y % 4 ? d : wasm_i16x8_sub(d, middle[x]));
    }
  }
}

INLINE Sums plus(Sums a, Sums b) {
  return (Sums){wasm_i32x4_add(a.left, b.left), wasm_i32x4_add(a.right, b.right)};
}

// Turns the sums of one patch's 3×3 runs into the outputs of eight channels.
INLINE void finish_phases(Shape shape, const Sums runs[9], Scaling by, Map out, Cursor at,
                          int channel) {
  const Sums shared[2] = {plus(runs[3], runs[4]), plus(runs[5], runs[4])};
  ROLLED(int y = 0; y < min(2, out.height - at.y); y++, runs += 6) {
    int16_t *to = pixel(out, at.y + y, at.x);
    UNROLLED(int x = 0; x < 2; x++)
      if (x == 0 || at.x + 1 < out.width)
        finish(shape, plus(plus(runs[2 * x], runs[1]), shared[x]), by, to + x * out.channels,
               channel);
  }
}

// Four patches at a time, as the four pixels of `multiply`. There is one group.
INLINE void polyphase(Shape shape, const Layer *layer, Map in, Map out) {
  static const uint8_t places[9] = {4, 2, 4, 2, 1, 2, 4, 2, 4};
  const int inputs = shape.inputs, size = 25 * inputs;
  uint8_t *before = top;
  int16_t *spread = reserve(4 * size * sizeof(int16_t));  // [patch][place][input]
  for (Cursor at = {0, 0}; at.y < out.height;) {
    Cursor patches[4];
    int count = 0;
    for (; count < 4 && at.y < out.height; advance(&at, 2, out.width), count++) {
      const int16_t *from = pixel(in, 2 * at.y - 1, 2 * at.x - 1);
      ROLLED(int c = 0; c < inputs; c += 8)
        spread_phases(from + c, in.row, inputs, spread + count * size + c);
      patches[count] = at;
    }
    const int16_t *weights = layer->weights;
    ROLLED(int channel = 0; channel < shape.outputs; channel += 8) {
      Sums runs[4][9];
      const int16_t *first = spread;
      ROLLED(int run = 0; run < 9; run++) {
        Sums sums[4] = {0};
        const int length = places[run] * inputs;
        weights = multiply_rows(sums, first, size, weights, length, 2);
        first += length;
        UNROLLED(int p = 0; p < 4; p++) runs[p][run] = sums[p];
      }
      Scaling by = scaling(layer, channel);
      ROLLED(int p = 0; p < count; p++) finish_phases(shape, runs[p], by, out, patches[p], channel);
    }
  }
  top = before;
}

OUTLINE int16_t *polyphase_weights(Shape shape, const int8_t *filters) {
  // Which of the three taps each of the five places sums, as bits.
  static const uint8_t taps[5] = {1, 2, 5, 2, 4};
  const int inputs = shape.inputs;
  int16_t *weights = reserve(25 * inputs * shape.outputs * sizeof(int16_t));
  for (int output = 0; output < shape.outputs; output++, filters += 9 * inputs)
    for (int y = 0; y < 5; y++)
      ROLLED(int x = 0; x < 5; x++)
        ROLLED(int input = 0; input < inputs; input++) {
          int sum = 0;
          UNROLLED(int tap = 0; tap < 9; tap++)
            if (taps[y] >> tap / 3 & taps[x] >> tap % 3 & 1) sum += filters[tap * inputs + input];
          weights[weight_index(output, place_in_patch(y, x), input, 25, inputs)] = sum;
        }
  return weights;
}
