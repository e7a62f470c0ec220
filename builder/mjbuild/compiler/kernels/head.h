// The float kernels at a network's end. They are small, and rounding there would cost accuracy.
#pragma once
#include "map.h"

INLINE float *floats(Map map) { return (float *)map.data; }

// The mean, over the map, of the largest of each `turns` channels. Every lane finds the largest of
// the channels that start at it, and the lanes at which a field starts are kept.
INLINE void pool_fields(Map in, Map out, int fields, int turns, float scale) {
  const int together = max(8 / turns, 1);
  ROLLED(int field = 0; field < fields; field += together) {
    v128_t sums[2] = {0};
    for (int y = 0; y < in.height; y++)
      ROLLED(int x = 0; x < in.width; x++) {
        const int16_t *from = pixel(in, y, x) + field * turns;
        v128_t best = load(from);
        UNROLLED(int turn = 1; turn < turns; turn++) best = wasm_i16x8_max(best, load(from + turn));
        sums[0] = wasm_i32x4_add(sums[0], wasm_i32x4_extend_low_i16x8(best));
        sums[1] = wasm_i32x4_add(sums[1], wasm_i32x4_extend_high_i16x8(best));
      }
    for (int i = 0; i < min(together, fields - field); i++)
      floats(out)[field + i] = ((int32_t *)sums)[i * turns] * scale / (in.height * in.width);
  }
}

// `weights` is [input][output], and then a row of biases.
OUTLINE void linear(Map in, Map out, int inputs, int outputs, const float *weights) {
  // Four sums at a time, since each must wait for its last addition.
  for (int o = 0; o < outputs; o += 16) {
    v128_t sums[4];
    UNROLLED(int v = 0; v < 4; v++) sums[v] = load(weights + inputs * outputs + o + 4 * v);
    ROLLED(int i = 0; i < inputs; i++) {
      v128_t input = wasm_v128_load32_splat(floats(in) + i);
      const float *row = weights + i * outputs + o;
      UNROLLED(int v = 0; v < 4; v++)
        sums[v] = wasm_f32x4_add(sums[v], wasm_f32x4_mul(input, load(row + 4 * v)));
    }
    UNROLLED(int v = 0; v < 4; v++) store(floats(out) + o + 4 * v, sums[v]);
  }
}

// e^x = 2^n × e^r with |r| ≤ ln 2 / 2, where seven terms of the series are as good as a float.
INLINE v128_t exponential(v128_t x) {
  x = clamp(x, -87, 87);
  v128_t n = round_to_int(wasm_f32x4_mul(x, wasm_f32x4_splat(1.44269504f)));
  v128_t whole = wasm_f32x4_mul(wasm_f32x4_convert_i32x4(n), wasm_f32x4_splat(0.69314718f));
  v128_t r = wasm_f32x4_sub(x, whole), one = wasm_f32x4_splat(1), series = one;
  UNROLLED(int k = 6; k > 0; k--) {
    v128_t ratio = wasm_f32x4_mul(r, wasm_f32x4_splat(1.0f / k));
    series = wasm_f32x4_add(one, wasm_f32x4_mul(series, ratio));
  }
  return wasm_i32x4_add(series, wasm_i32x4_shl(n, 23));
}

OUTLINE void silu(Map in, Map out, int count) {
  for (int i = 0; i < count; i += 4) {
    v128_t x = load(floats(in) + i);
    v128_t divisor = wasm_f32x4_add(wasm_f32x4_splat(1), exponential(wasm_f32x4_neg(x)));
    store(floats(out) + i, wasm_f32x4_div(x, divisor));
  }
}

// Folds a float map, which has no border, into the running mean of an ensemble's members.
OUTLINE void average(Map in, float *mean, int channels, int member) {
  const float *from = floats(in);
  float share = 1.0f / (member + 1);
  for (int p = 0; p < in.height * in.width; p++, from += in.channels / 2, mean += channels)
    if (member == 0)
      for (int c = 0; c < channels; c += 4) store(mean + c, load(from + c));
    else
      for (int c = 0; c < channels; c++) mean[c] += (from[c] - mean[c]) * share;
}
