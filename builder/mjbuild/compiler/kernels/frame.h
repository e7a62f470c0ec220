// From a frame's pixels to a network's input. `pwa/src/runtime/types.ts` states the rule.
#pragma once
#include "base.h"

typedef struct {
  uint32_t *pixels;  // RGBA.
  int width, height;
  int first, end;  // The rows that are filled.
} Picture;

// The frame, halved again and again. A level's rows are filled when a view first needs them.
enum { LEVELS = 32 };
static Picture pyramid[LEVELS];
static uint8_t *frame_start, *frame_end;

// Where to put the pixels of a new frame.
uint32_t *EXPORT(new_frame)(int width, int height) {
  top = frame_start = frame_start ? frame_start : top;
  for (int level = 0; level < LEVELS; level++, width /= 2, height /= 2)
    pyramid[level] = (Picture){reserve((size_t)width * height * 4), width, height};
  frame_end = top;
  pyramid[0].end = pyramid[0].height;
  return pyramid[0].pixels;
}

// Where to put a network's input, as [row][column][channel]. Frees the last call's memory.
float *EXPORT(new_input)(int count) {
  top = frame_end;
  return reserve(count * sizeof(float));
}

// Four pixels in two rows give the rounded means of two, as 16-bit numbers.
INLINE v128_t halve_four(const uint32_t *upper, const uint32_t *lower) {
  const v128_t paired = wasm_i8x16_make(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
  v128_t a = wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_swizzle(load(upper), paired));
  v128_t b = wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_swizzle(load(lower), paired));
  return wasm_u16x8_shr(wasm_i16x8_add(wasm_i16x8_add(a, b), wasm_i16x8_splat(2)), 2);
}

OUTLINE void halve(Picture from, Picture to, int first, int end) {
  // What a row writes past its end, the next row overwrites. The one after the last must be kept.
  v128_t after = load(to.pixels + end * to.width);
  for (int y = first; y < end; y++) {
    const uint32_t *upper = from.pixels + 2 * y * from.width, *lower = upper + from.width;
    for (int x = 0; x < to.width; x += 4, upper += 8, lower += 8) {
      v128_t left = halve_four(upper, lower), right = halve_four(upper + 4, lower + 4);
      store(to.pixels + y * to.width + x, wasm_u8x16_narrow_i16x8(left, right));
    }
  }
  store(to.pixels + end * to.width, after);
}

// Extends a level's filled rows to take in those from `first` up to `end`.
OUTLINE void fill(int level, int first, int end) {
  Picture *picture = &pyramid[level];
  if (first >= end || (picture->first <= first && end <= picture->end)) return;
  if (picture->end == 0) picture->first = picture->end = first;
  first = min(first, picture->first), end = max(end, picture->end);
  fill(level - 1, 2 * first, 2 * end);
  halve(pyramid[level - 1], *picture, first, picture->first);
  halve(pyramid[level - 1], *picture, picture->end, end);
  picture->first = first, picture->end = end;
}

INLINE int within(double row, int height) { return row > 0 ? row < height ? row : height : 0; }

// For four places on one axis: two neighbouring pixels, both inside the picture, and their weights.
// A weight falls to zero one pixel away, which also makes the outside black.
typedef struct {
  v128_t index, first, second;
} Taps;

INLINE Taps taps(v128_t at, int size) {
  const v128_t one = wasm_f32x4_splat(1), zero = wasm_f32x4_splat(0);
  v128_t index = wasm_f32x4_floor(clamp(at, 0, max(size - 2, 0)));
  v128_t gap = wasm_f32x4_sub(at, index);
  v128_t first = wasm_f32x4_sub(wasm_f32x4_splat(size > 0), wasm_f32x4_abs(gap));
  v128_t second =
      wasm_f32x4_sub(wasm_f32x4_splat(size > 1), wasm_f32x4_abs(wasm_f32x4_sub(gap, one)));
  return (Taps){round_to_int(index), wasm_f32x4_pmax(zero, first), wasm_f32x4_pmax(zero, second)};
}

#define WEIGHT_ONE 32767.0f

// The two weights of a row as a pair of 16-bit numbers, for each of four places.
INLINE v128_t weight_pairs(Taps across, v128_t of_row) {
  v128_t scaled = wasm_f32x4_mul(of_row, wasm_f32x4_splat(WEIGHT_ONE));
  v128_t first = round_to_int(wasm_f32x4_mul(across.first, scaled));
  v128_t second = round_to_int(wasm_f32x4_mul(across.second, scaled));
  return wasm_v128_or(first, wasm_i32x4_shl(second, 16));
}

INLINE v128_t blend_pair(const uint32_t *pixels, const int32_t *weights) {
  const v128_t paired = wasm_i8x16_make(0, -1, 4, -1, 1, -1, 5, -1, 2, -1, 6, -1, -1, -1, -1, -1);
  v128_t colours = wasm_i8x16_swizzle(wasm_v128_load64_zero(pixels), paired);
  return wasm_i32x4_dot_i16x8(colours, wasm_v128_load32_splat(weights));
}

// RGB in 0..1. Output (0, 0) lies at (x, y) of the level, where whole numbers are pixel centres;
// each column adds (ux, uy) and each row (vx, vy).
float *EXPORT(sample)(int level, int width, int height, double x, double y, float ux, float uy,
                      double vx, double vy) {
  const Picture picture = pyramid[level];
  const double middle = y + ((width - 1) * uy + (height - 1) * vy) / 2;
  const double reach = (width * __builtin_fabs(uy) + height * __builtin_fabs(vy)) / 2 + 2;
  fill(level, within(middle - reach, picture.height), within(middle + reach + 1, picture.height));
  float *out = new_input(width * height * 3);
  int32_t *places = reserve(width * 4), *upper = reserve(width * 4), *lower = reserve(width * 4);
  for (int row = 0; row < height; row++) {
    const v128_t row_x = wasm_f32x4_splat(x + row * vx), row_y = wasm_f32x4_splat(y + row * vy);
    v128_t columns = wasm_f32x4_make(0, 1, 2, 3);
    for (int i = 0; i < width; i += 4, columns = wasm_f32x4_add(columns, wasm_f32x4_splat(4))) {
      v128_t at_x = wasm_f32x4_add(row_x, wasm_f32x4_mul(columns, wasm_f32x4_splat(ux)));
      v128_t at_y = wasm_f32x4_add(row_y, wasm_f32x4_mul(columns, wasm_f32x4_splat(uy)));
      Taps across = taps(at_x, picture.width), down = taps(at_y, picture.height);
      v128_t rows = wasm_i32x4_mul(down.index, wasm_i32x4_splat(picture.width));
      store(places + i, wasm_i32x4_add(rows, across.index));
      store(upper + i, weight_pairs(across, down.first));
      store(lower + i, weight_pairs(across, down.second));
    }
    const int below = picture.height > 1 ? picture.width : 0;
    float *to = out + row * width * 3;
    for (int i = 0; i < width; i++, to += 3) {
      const uint32_t *from = picture.pixels + places[i];
      v128_t sum = wasm_i32x4_add(blend_pair(from, upper + i), blend_pair(from + below, lower + i));
      v128_t colour = wasm_f32x4_convert_i32x4(sum);
      store(to, wasm_f32x4_mul(colour, wasm_f32x4_splat(1 / (255 * WEIGHT_ONE))));
    }
  }
  return out;
}

// In place; the result has one channel.
void EXPORT(standardise)(float *values, int pixels, float red, float green, float blue,
                         float floor) {
  double sum = 0, squares = 0;
  for (int i = 0; i < pixels; i++) {
    const float *rgb = values + 3 * i;
    double grey = values[i] = red * rgb[0] + green * rgb[1] + blue * rgb[2];
    sum += grey, squares += grey * grey;
  }
  double mean = sum / pixels, variance = squares / pixels - mean * mean;
  float factor = 1 / (__builtin_sqrt(variance > 0 ? variance : 0) + floor);
  for (int i = 0; i < pixels; i++) values[i] = (values[i] - (float)mean) * factor;
}
