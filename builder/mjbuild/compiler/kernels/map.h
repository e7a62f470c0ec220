// Feature maps, and the kernels that only move or add them.
#pragma once
#include "base.h"

// [row][column][channel]. A number is the graph's 8-bit value less its zero point, widened to the
// 16 bits that wasm's dot product takes. Zeros surround the map, so no kernel tests for an edge.
typedef struct {
  int16_t *data;
  int height, width, channels;
  int row;  // Numbers from one row to the next.
} Map;

// Memory that serves one map after another. The compiler says which map goes where.
typedef struct {
  int16_t *start;
  int size;
} Slot;

// The values that a map can hold.
typedef struct {
  int16_t low, high;
} Range;

INLINE int16_t *pixel(Map map, int y, int x) { return map.data + y * map.row + x * map.channels; }

INLINE void clear(int16_t *from, int count) {
  for (int i = 0; i < count; i += 8) store(from + i, wasm_i16x8_splat(0));
}

// A row's right border is the next row's left one.
OUTLINE Map new_map(Slot *slot, int height, int width, int channels, int border) {
  int gap = border * channels, row = width * channels + gap, above = border * row + gap;
  int size = height * row + 2 * above;
  if (size > slot->size) *slot = (Slot){reserve(size * sizeof(int16_t)), size};
  Map map = {slot->start + above, height, width, channels, row};
  clear(slot->start, above);
  for (int y = 0; y < height; y++) clear(pixel(map, y, width), gap);
  clear(pixel(map, height, 0), above);
  return map;
}

INLINE v128_t narrow(v128_t left, v128_t right, v128_t low, v128_t high) {
  v128_t both = wasm_i16x8_narrow_i32x4(round_to_int(left), round_to_int(right));
  return wasm_i16x8_min(wasm_i16x8_max(both, low), high);
}

OUTLINE void quantise(const float *in, Map out, float scale, Range range) {
  const v128_t factor = wasm_f32x4_splat(1 / scale);
  int count = out.width * out.channels;
  for (int y = 0; y < out.height; y++, in += count) {
    int16_t *to = pixel(out, y, 0);
    // A row may end inside a vector, and what follows it must stay as it is.
    v128_t after = load(to + count);
    for (int i = 0; i < count; i += 8) {
      v128_t left = clamp(wasm_f32x4_mul(load(in + i), factor), range.low, range.high);
      v128_t right = clamp(wasm_f32x4_mul(load(in + i + 4), factor), range.low, range.high);
      store(to + i, wasm_i16x8_narrow_i32x4(round_to_int(left), round_to_int(right)));
    }
    store(to + count, after);
  }
}

INLINE v128_t left_floats(v128_t v) {
  return wasm_f32x4_convert_i32x4(wasm_i32x4_extend_low_i16x8(v));
}

INLINE v128_t right_floats(v128_t v) {
  return wasm_f32x4_convert_i32x4(wasm_i32x4_extend_high_i16x8(v));
}

OUTLINE void add(Map a, Map b, Map out, float a_factor, float b_factor, Range range) {
  const v128_t low = wasm_i16x8_splat(range.low), high = wasm_i16x8_splat(range.high);
  const v128_t fa = wasm_f32x4_splat(a_factor), fb = wasm_f32x4_splat(b_factor);
  for (int y = 0; y < out.height; y++) {
    int16_t *from_a = pixel(a, y, 0), *from_b = pixel(b, y, 0), *to = pixel(out, y, 0);
    for (int i = 0; i < out.width * out.channels; i += 8) {
      v128_t u = load(from_a + i), v = load(from_b + i);
      v128_t left = wasm_f32x4_add(wasm_f32x4_mul(left_floats(u), fa),
                                   wasm_f32x4_mul(left_floats(v), fb));
      v128_t right = wasm_f32x4_add(wasm_f32x4_mul(right_floats(u), fa),
                                    wasm_f32x4_mul(right_floats(v), fb));
      store(to + i, narrow(left, right, low, high));
    }
  }
}

// Nearest neighbour, to twice the height and width.
OUTLINE void upsample(Map in, Map out) {
  for (int y = 0; y < out.height; y++)
    for (int x = 0; x < out.width; x++) {
      int16_t *from = pixel(in, y / 2, x / 2), *to = pixel(out, y, x);
      for (int c = 0; c < out.channels; c += 8) store(to + c, load(from + c));
    }
}

OUTLINE void max_pool(Map in, Map out, int side, int stride, int padding) {
  for (int y = 0; y < out.height; y++)
    for (int x = 0; x < out.width; x++) {
      int first_y = y * stride - padding, first_x = x * stride - padding;
      int end_y = min(first_y + side, in.height), end_x = min(first_x + side, in.width);
      for (int c = 0; c < out.channels; c += 8) {
        v128_t best = wasm_i16x8_splat(INT16_MIN);
        for (int j = max(first_y, 0); j < end_y; j++)
          for (int i = max(first_x, 0); i < end_x; i++)
            best = wasm_i16x8_max(best, load(pixel(in, j, i) + c));
        store(pixel(out, y, x) + c, best);
      }
    }
}
