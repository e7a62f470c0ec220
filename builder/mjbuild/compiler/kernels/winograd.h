// 3×3 convolution of stride 1 by Winograd's F(4×4, 3×3) (Lavin and Gray, 2016): 36 products give
// 16 outputs, where the direct way needs 144.
//
// It is done in integers, and is exact. A transformed input is at most 100 × 255 and a transformed
// weight 144 × 128, so both fit 16 bits. Sums come out 576 = 9 × 64 times too large, and may wrap.
// Multiplying by the inverse of 9 modulo 2^32 leaves 64 times the true sum, which the compiler has
// checked to fit.
#pragma once
#include "convolution.h"

#define INVERSE_OF_9 954437177

INLINE void spread_inputs(const v128_t d[6], v128_t out[6]) {
  v128_t a = wasm_i16x8_sub(d[4], wasm_i16x8_shl(d[2], 2));
  v128_t b = wasm_i16x8_sub(d[3], wasm_i16x8_shl(d[1], 2));
  v128_t even = wasm_i16x8_sub(d[4], d[2]), odd = wasm_i16x8_sub(d[3], d[1]);
  out[0] = wasm_i16x8_add(wasm_i16x8_shl(wasm_i16x8_sub(d[0], d[2]), 2), even);
  out[1] = wasm_i16x8_add(a, b);
  out[2] = wasm_i16x8_sub(a, b);
  out[3] = wasm_i16x8_add(even, wasm_i16x8_shl(odd, 1));
  out[4] = wasm_i16x8_sub(even, wasm_i16x8_shl(odd, 1));
  out[5] = wasm_i16x8_sub(wasm_i16x8_sub(d[5], d[3]), wasm_i16x8_shl(odd, 2));
}

INLINE void gather_sums(const v128_t m[6], v128_t out[4]) {
  v128_t near_sum = wasm_i32x4_add(m[1], m[2]), near_gap = wasm_i32x4_sub(m[1], m[2]);
  v128_t far_sum = wasm_i32x4_add(m[3], m[4]), far_gap = wasm_i32x4_sub(m[3], m[4]);
  out[0] = wasm_i32x4_add(wasm_i32x4_add(m[0], near_sum), far_sum);
  out[1] = wasm_i32x4_add(near_gap, wasm_i32x4_shl(far_gap, 1));
  out[2] = wasm_i32x4_add(near_sum, wasm_i32x4_shl(far_sum, 2));
  v128_t last = wasm_i32x4_add(wasm_i32x4_shl(far_gap, 1), m[5]);
  out[3] = wasm_i32x4_add(near_gap, wasm_i32x4_shl(last, 2));
}

INLINE void gather(const Sums m[6], Sums out[4]) {
  v128_t left[6], right[6], left_out[4], right_out[4];
  UNROLLED(int i = 0; i < 6; i++) left[i] = m[i].left;
  gather_sums(left, left_out);
  UNROLLED(int i = 0; i < 6; i++) right[i] = m[i].right;
  gather_sums(right, right_out);
  UNROLLED(int i = 0; i < 4; i++) out[i] = (Sums){left_out[i], right_out[i]};
}

// Transforms eight channels of a 6×6 patch. Its 36 results go `step` numbers apart.
INLINE void spread_patch(const int16_t *from, int row, int channels, int16_t *to, int step) {
  v128_t rows[6][6];
  ROLLED(int y = 0; y < 6; y++, from += row) {
    v128_t d[6];
    UNROLLED(int x = 0; x < 6; x++) d[x] = load(from + x * channels);
    spread_inputs(d, rows[y]);
  }
  ROLLED(int x = 0; x < 6; x++, to += step) {
    v128_t d[6], column[6];
    UNROLLED(int y = 0; y < 6; y++) d[y] = rows[y][x];
    spread_inputs(d, column);
    UNROLLED(int y = 0; y < 6; y++) store(to + 6 * y * step, column[y]);
  }
}

// The last pass, after which the sums no longer wrap.
INLINE void gather_row(const Sums m[6], Sums out[4]) {
  const v128_t inverse = wasm_i32x4_splat(INVERSE_OF_9);
  gather(m, out);
  UNROLLED(int x = 0; x < 4; x++)
    out[x] = (Sums){wasm_i32x4_mul(out[x].left, inverse), wasm_i32x4_mul(out[x].right, inverse)};
}

// In pixels of the output.
INLINE int patch_side(Shape shape) { return shape.pooled ? 2 : 4; }

// Turns one patch's 36 sums into the outputs of eight channels.
INLINE void finish_patch(Shape shape, const Sums products[36], const Layer *layer, Map out,
                         Cursor at, int channel) {
  Sums columns[4][6];
  ROLLED(int x = 0; x < 6; x++) {
    Sums m[6], column[4];
    UNROLLED(int y = 0; y < 6; y++) m[y] = products[6 * y + x];
    gather(m, column);
    UNROLLED(int y = 0; y < 4; y++) columns[y][x] = column[y];
  }
  const int side = patch_side(shape);
  ROLLED(int y = 0; y < min(side, out.height - at.y); y++) {
    Sums row[4], below[4];
    gather_row(columns[y << shape.pooled], row);
    if (shape.pooled) {
      gather_row(columns[2 * y + 1], below);
      UNROLLED(int x = 0; x < 4; x += 2)
        row[x / 2] = larger(larger(row[x], row[x + 1]), larger(below[x], below[x + 1]));
    }
    Scaling by = scaling(layer, channel);
    int16_t *to = pixel(out, at.y + y, at.x);
    UNROLLED(int x = 0; x < side; x++)
      if (x == 0 || at.x + x < out.width)
        finish(shape, row[x], by, to + x * shape.groups * shape.outputs, channel);
  }
}

// Four patches at a time, as the four pixels of `multiply`.
INLINE void winograd(Shape shape, const Layer *layer, Map in, Map out) {
  const int inputs = shape.inputs, channels = shape.groups * inputs;
  uint8_t *before = top;
  int16_t *spread = reserve(36 * 4 * inputs * sizeof(int16_t));  // [position][patch][input]
  for (Cursor at = {0, 0}; at.y < out.height;) {
    Cursor patches[4];
    int count = 0;
    for (; count < 4 && at.y < out.height; advance(&at, patch_side(shape), out.width))
      patches[count++] = at;
    const int16_t *weights = layer->weights;
    ROLLED(int group = 0; group < shape.groups; group++) {
      ROLLED(int p = 0; p < count; p++) {
        int y = patches[p].y << shape.pooled, x = patches[p].x << shape.pooled;
        const int16_t *from = pixel(in, y - 1, x - 1) + group * inputs;
        ROLLED(int c = 0; c < inputs; c += 8)
          spread_patch(from + c, in.row, channels, spread + p * inputs + c, 4 * inputs);
      }
      ROLLED(int output = 0; output < shape.outputs; output += 8) {
        Sums products[4][36];
        ROLLED(int position = 0; position < 36; position++) {
          Sums sums[4] = {0};
          weights = multiply_rows(sums, spread + position * 4 * inputs, inputs, weights, inputs, 2);
          UNROLLED(int p = 0; p < 4; p++) products[p][position] = sums[p];
        }
        ROLLED(int p = 0; p < count; p++)
          finish_patch(shape, products[p], layer, out, patches[p], group * shape.outputs + output);
      }
    }
  }
  top = before;
}

OUTLINE int16_t *winograd_weights(Shape shape, const int8_t *filters) {
  // 24 times the usual matrix, but for the last row, whose factor of 4 is in `gather_sums`.
  static const int8_t g[6][3] = {{6, 0, 0}, {-4, -4, -4}, {-4, 4, -4},
                                 {1, 2, 4}, {1, -2, 4},   {0, 0, 6}};
  int inputs = shape.inputs, outputs = shape.groups * shape.outputs;
  int16_t *weights = reserve(36 * inputs * outputs * sizeof(int16_t));
  for (int output = 0; output < outputs; output++, filters += 9 * inputs)
    for (int input = 0; input < inputs; input++)
      UNROLLED(int position = 0; position < 36; position++) {
        int sum = 0;
        const int8_t *down = g[position / 6], *across = g[position % 6];
        UNROLLED(int tap = 0; tap < 9; tap++)
          sum += down[tap / 3] * across[tap % 3] * filters[tap * inputs + input];
        weights[weight_index(output, position, input, 36, inputs)] = sum;
      }
  return weights;
}
