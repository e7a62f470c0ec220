// What the convolutions share: integer dot products, for four pixels and eight outputs at a time.
#pragma once
#include "map.h"

// `inputs` and `outputs` count the channels of one group; `outputs` is a multiple of 8.
typedef struct {
  int side, stride, padding, groups, inputs, outputs;
  bool pooled;    // A 2×2 max pool follows, and is done before rounding.
  bool to_float;  // The output stays float, and takes two of its map's numbers for each value.
  bool clamped;   // An output may be too large for `round_to_int`.
  int field;      // For `quarter_turn`: the channels of a field.
} Shape;

typedef struct {
  const int16_t *weights;  // In the order in which the kernel reads them.
  const float *factors, *biases;
  Range range;
} Layer;

// Eight channels of one pixel, as 32-bit sums.
typedef struct {
  v128_t left, right;
} Sums;

// Adds a pair of inputs at each of four pixels, times their weights, to the pixels' sums. Weights
// lie as [output][2], for one vector of outputs or for two.
// Eight sums and four operands fit x86's 16 registers. Unrolled, engines spill them and run slower.
INLINE void multiply_pair(Sums sums[4], const int16_t *const from[4], int offset,
                          const int16_t *weights, int vectors) {
  v128_t left = load(weights), right = load(weights + 8);
  UNROLLED(int p = 0; p < 4; p++) {
    v128_t pair = wasm_v128_load32_splat(from[p] + offset);
    sums[p].left = wasm_i32x4_add(sums[p].left, wasm_i32x4_dot_i16x8(pair, left));
    if (vectors == 2)
      sums[p].right = wasm_i32x4_add(sums[p].right, wasm_i32x4_dot_i16x8(pair, right));
  }
}

// The same for a run of inputs. The result points past the weights that were used.
INLINE const int16_t *multiply(Sums sums[4], const int16_t *const from[4], int offset,
                               const int16_t *weights, int length) {
  ROLLED(int input = 0; input < length; input += 2, weights += 16)
    multiply_pair(sums, from, offset + input, weights, 2);
  return weights;
}

// The same for runs that lie a constant `step` apart, so that one pointer serves all four.
INLINE const int16_t *multiply_rows(Sums sums[4], const int16_t *first, int step,
                                    const int16_t *weights, int length, int vectors) {
  const int16_t *end = first + length;
  _Pragma("clang loop unroll(disable)") do {
    const int16_t *from[4] = {first, first + step, first + 2 * step, first + 3 * step};
    multiply_pair(sums, from, 0, weights, vectors);
    first += 2, weights += 8 * vectors;
  } while (first != end);
  return weights;
}

INLINE Sums larger(Sums a, Sums b) {
  return (Sums){wasm_i32x4_max(a.left, b.left), wasm_i32x4_max(a.right, b.right)};
}

// What turns eight channels' sums into outputs.
typedef struct {
  v128_t factors[2], biases[2], low, high;
} Scaling;

INLINE Scaling scaling(const Layer *layer, int channel) {
  const float *factors = layer->factors + channel, *biases = layer->biases + channel;
  return (Scaling){{load(factors), load(factors + 4)},
                   {load(biases), load(biases + 4)},
                   wasm_v128_load16_splat(&layer->range.low),
                   wasm_v128_load16_splat(&layer->range.high)};
}

INLINE void finish(Shape shape, Sums sums, Scaling by, int16_t *to, int channel) {
  v128_t left = wasm_f32x4_mul(wasm_f32x4_convert_i32x4(sums.left), by.factors[0]);
  v128_t right = wasm_f32x4_mul(wasm_f32x4_convert_i32x4(sums.right), by.factors[1]);
  left = wasm_f32x4_add(left, by.biases[0]);
  right = wasm_f32x4_add(right, by.biases[1]);
  if (shape.clamped) left = clamp(left, -256, 256), right = clamp(right, -256, 256);
  if (shape.to_float) {
    store(to + 2 * channel, left);
    store(to + 2 * channel + 8, right);
  } else {
    store(to + channel, narrow(left, right, by.low, by.high));
  }
}

// Four pixels that are worked on together: those under one pooled output, or the next four in
// reading order. Past the end of the map, the last one repeats.
typedef struct {
  const int16_t *from[4];
  int16_t *to[4];
} Quad;

typedef struct {
  int y, x;
} Cursor;

INLINE void advance(Cursor *at, int step, int width) {
  at->x += step;
  if (at->x >= width) *at = (Cursor){at->y + step, 0};
}

INLINE Quad next_quad(Shape shape, Map in, Map out, Cursor *at) {
  Quad quad;
  UNROLLED(int p = 0; p < 4; p++) {
    int y = at->y, x = at->x;
    if (y == out.height) y = out.height - 1, x = out.width - 1;
    else if (!shape.pooled || p == 3) advance(at, 1, out.width);
    quad.to[p] = pixel(out, y, x);
    if (shape.pooled) y = 2 * y + p / 2, x = 2 * x + p % 2;
    quad.from[p] = pixel(in, y * shape.stride - shape.padding, x * shape.stride - shape.padding);
  }
  return quad;
}

INLINE void finish_quad(Shape shape, const Sums sums[4], const Layer *layer, const Quad *quad,
                        int channel) {
  Scaling by = scaling(layer, channel);
  if (shape.pooled) {
    Sums best = larger(larger(sums[0], sums[1]), larger(sums[2], sums[3]));
    finish(shape, best, by, quad->to[0], channel);
  } else {
    UNROLLED(int p = 0; p < 4; p++) finish(shape, sums[p], by, quad->to[p], channel);
  }
}

// Where `multiply` looks for the weight of an input, among eight outputs' runs of `length`.
INLINE int weight_index(int output, int run, int input, int runs, int length) {
  int pairs = (length + 1) / 2;
  return ((output / 8 * runs + run) * pairs + input / 2) * 16 + output % 8 * 2 + input % 2;
}
