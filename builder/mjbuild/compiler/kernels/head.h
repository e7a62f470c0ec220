// The float kernels at a network's end. They are small, and rounding there would cost accuracy.
#pragma once
#include "map.h"

INLINE float *floats(Map map) { return (float *)map.data; }

INLINE int largest(const int16_t *values, int count) {
  if (count == 8) {
    v128_t v = load(values);
    v = wasm_i16x8_max(v, wasm_i32x4_shuffle(v, v, 2, 3, 0, 1));
    v = wasm_i16x8_max(v, wasm_i32x4_shuffle(v, v, 1, 0, 3, 2));
    return wasm_i16x8_extract_lane(wasm_i16x8_max(v, wasm_u32x4_shr(v, 16)), 0);
  }
  int best = values[0];
  UNROLLED(int i = 1; i < count; i++) best = max(best, values[i]);
  return best;
}

// The mean, over the map, of the largest of each `turns` channels.
INLINE void pool_fields(Map in, Map out, int fields, int turns, float scale) {
  ROLLED(int field = 0; field < fields; field++) {
    int sum = 0;
    for (int y = 0; y < in.height; y++)
      ROLLED(int x = 0; x < in.width; x++) sum += largest(pixel(in, y, x) + field * turns, turns);
    floats(out)[field] = sum * scale / (in.height * in.width);
  }
}

// `weights` is [input][output], and then a row of biases.
OUTLINE void linear(Map in, Map out, int inputs, int outputs, const float *weights) {
  for (int o = 0; o < outputs; o += 4) {
    v128_t sum = load(weights + inputs * outputs + o);
    for (int i = 0; i < inputs; i++) {
      v128_t input = wasm_v128_load32_splat(floats(in) + i);
      sum = wasm_f32x4_add(sum, wasm_f32x4_mul(input, load(weights + i * outputs + o)));
    }
    store(floats(out) + o, sum);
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
