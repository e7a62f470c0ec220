// Convolution between C8 or C4 fields, in 5 products for every 16.
//
// A quarter turn moves each input to another tap, and a quarter of its field on. It takes any x0
// through x1, x2 and x3, and does the same to the outputs, so that y[j] sums w[k] × x[(j + k) % 4].
// A Fourier transform of length 4 splits that into two real products and a complex one, which takes
// three. With a = x0 + x1 + x2 + x3, b = x0 − x1 + x2 − x3, c = x0 − x2 and d = x1 − x3, and the
// same in capitals for the weights, this is exact:
//
//   4 y0, 4 y2 = Aa + Bb ± (2C(c + d) + 2(D − C)d)
//   4 y1, 4 y3 = Aa − Bb ± (2C(c + d) − 2(C + D)c)
#pragma once
#include "convolution.h"

enum { PARTS = 5 };

// Each part is a run with a number for every four inputs: first for the taps of one quadrant, then
// for the first quarter of each field under the middle tap.
INLINE int quadrant_taps(Shape shape) { return shape.side * shape.side / 4; }
INLINE int part_length(Shape shape) { return shape.side * shape.side * shape.inputs / 4; }
INLINE int part_room(Shape shape) { return (part_length(shape) + 7) & -8; }
// A vector of sums serves sixteen outputs.
INLINE int part_vectors(Shape shape) { return shape.outputs % 32 ? 1 : 2; }

INLINE Cursor turned_tap(Shape shape, int tap, int turns) {
  const int across = shape.side / 2 + 1, last = shape.side - 1, y = tap / across, x = tap % across;
  const Cursor taps[4] = {{y, x}, {last - x, y}, {last - y, last - x}, {x, last - y}};
  return taps[turns];
}

INLINE void store_parts(v128_t x0, v128_t x1, v128_t x2, v128_t x3, int16_t *to, int room) {
  v128_t even = wasm_i16x8_add(x0, x2), odd = wasm_i16x8_add(x1, x3);
  v128_t c = wasm_i16x8_sub(x0, x2), d = wasm_i16x8_sub(x1, x3);
  store(to, wasm_i16x8_add(even, odd));
  store(to + room, wasm_i16x8_sub(even, odd));
  store(to + 2 * room, wasm_i16x8_add(c, d));
  store(to + 3 * room, d);
  store(to + 4 * room, c);
}

// Two C4 fields, channel about, turn as one C8 field does.
INLINE v128_t as_c8(Shape shape, v128_t v) {
  return shape.field == 8 ? v : wasm_i16x8_shuffle(v, v, 0, 4, 1, 5, 2, 6, 3, 7);
}

// The channel that is number `n` among the first quarters of the fields.
INLINE int first_channel(Shape shape, int n) {
  const int quarter = shape.field / 4;
  return n / quarter * shape.field + n % quarter;
}

// Transforms one group's inputs under the kernel.
INLINE void fold(Shape shape, const int16_t *from, int row, int16_t *to) {
  const int inputs = shape.inputs, channels = shape.groups * inputs, room = part_room(shape);
  v128_t x[4];
  UNROLLED(int tap = 0; tap < quadrant_taps(shape); tap++)
    ROLLED(int c = 0; c < inputs; c += 8, to += 8) {
      UNROLLED(int k = 0; k < 4; k++) {
        Cursor at = turned_tap(shape, tap, k);
        x[k] = load(from + at.y * row + at.x * channels + c);
      }
      if (shape.field == 8)
        store_parts(x[0], wasm_i32x4_shuffle(x[1], x[1], 1, 2, 3, 0),
                    wasm_i32x4_shuffle(x[2], x[2], 2, 3, 0, 1),
                    wasm_i32x4_shuffle(x[3], x[3], 3, 0, 1, 2), to, room);
      else
        store_parts(x[0], wasm_i16x8_shuffle(x[1], x[1], 1, 2, 3, 0, 5, 6, 7, 4),
                    wasm_i32x4_shuffle(x[2], x[2], 1, 0, 3, 2),
                    wasm_i16x8_shuffle(x[3], x[3], 3, 0, 1, 2, 7, 4, 5, 6), to, room);
    }
  from += shape.side / 2 * (row + channels);
  // Four vectors at a time. Whatever lies past the last one lands beyond the end of the run.
  ROLLED(int c = 0; c < inputs; c += 32, to += 8) {
    UNROLLED(int k = 0; k < 4; k++) x[k] = as_c8(shape, load(from + c + min(8 * k, inputs - 8)));
    v128_t a = wasm_i32x4_shuffle(x[0], x[1], 0, 4, 1, 5);
    v128_t b = wasm_i32x4_shuffle(x[2], x[3], 0, 4, 1, 5);
    v128_t e = wasm_i32x4_shuffle(x[0], x[1], 2, 6, 3, 7);
    v128_t f = wasm_i32x4_shuffle(x[2], x[3], 2, 6, 3, 7);
    store_parts(wasm_i64x2_shuffle(a, b, 0, 2), wasm_i64x2_shuffle(a, b, 1, 3),
                wasm_i64x2_shuffle(e, f, 0, 2), wasm_i64x2_shuffle(e, f, 1, 3), to, room);
  }
}

// Undoes `as_c8`.
INLINE Sums in_order(Shape shape, v128_t a, v128_t b) {
  if (shape.field == 8) return (Sums){a, b};
  return (Sums){wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7)};
}

// From the five products, which lie `step` apart, to the sums of the four turns.
INLINE void turned_sums(const v128_t *products, int step, v128_t y[4]) {
  v128_t even = wasm_i32x4_add(products[0], products[step]);
  v128_t odd = wasm_i32x4_sub(products[0], products[step]);
  v128_t real = wasm_i32x4_add(products[2 * step], products[3 * step]);
  v128_t imaginary = wasm_i32x4_sub(products[2 * step], products[4 * step]);
  y[0] = wasm_i32x4_add(even, real), y[1] = wasm_i32x4_add(odd, imaginary);
  y[2] = wasm_i32x4_sub(even, real), y[3] = wasm_i32x4_sub(odd, imaginary);
}

// Turns the five products, at four pixels, into sixteen outputs.
INLINE void unfold(Shape shape, v128_t products[PARTS][4], const Layer *layer, const Quad *quad,
                   int channel) {
  Sums first[4], second[4];
  UNROLLED(int p = 0; p < 4; p++) {
    v128_t y[4];
    turned_sums(&products[0][p], 4, y);
    first[p] = in_order(shape, wasm_i64x2_shuffle(y[0], y[1], 0, 2),
                        wasm_i64x2_shuffle(y[2], y[3], 0, 2));
    second[p] = in_order(shape, wasm_i64x2_shuffle(y[0], y[1], 1, 3),
                         wasm_i64x2_shuffle(y[2], y[3], 1, 3));
  }
  finish_quad(shape, first, layer, quad, channel);
  finish_quad(shape, second, layer, quad, channel + 8);
}

// `side` is odd, `inputs` a multiple of 8, and `outputs` of 16.
INLINE void quarter_turn(Shape shape, const Layer *layer, Map in, Map out) {
  const int room = part_room(shape), size = PARTS * room, vectors = part_vectors(shape);
  uint8_t *before = top;
  int16_t *folded = reserve(4 * size * sizeof(int16_t));  // [pixel][part][room]
  for (Cursor at = {0, 0}; at.y < out.height;) {
    Quad quad = next_quad(shape, in, out, &at);
    const int16_t *weights = layer->weights;
    ROLLED(int group = 0; group < shape.groups; group++) {
      ROLLED(int p = 0; p < 4; p++)
        fold(shape, quad.from[p] + group * shape.inputs, in.row, folded + p * size);
      ROLLED(int output = 0; output < shape.outputs; output += 16 * vectors) {
        v128_t products[2][PARTS][4];
        ROLLED(int part = 0; part < PARTS; part++) {
          Sums sums[4] = {0};
          weights = multiply_rows(sums, folded + part * room, size, weights, part_length(shape),
                                  vectors);
          UNROLLED(int p = 0; p < 4; p++) {
            products[0][part][p] = sums[p].left;
            if (vectors == 2) products[1][part][p] = sums[p].right;
          }
        }
        ROLLED(int v = 0; v < vectors; v++)
          unfold(shape, products[v], layer, &quad, group * shape.outputs + output + 16 * v);
      }
    }
  }
  top = before;
}

INLINE void weight_parts(const int w[4], int parts[PARTS]) {
  int even = w[0] + w[2], odd = w[1] + w[3], C = w[0] - w[2], D = w[1] - w[3];
  parts[0] = even + odd, parts[1] = even - odd;
  parts[2] = 2 * C, parts[3] = 2 * (D - C), parts[4] = 2 * (C + D);
}

// Only the first quarter of each field's filters is needed.
OUTLINE int16_t *quarter_turn_weights(Shape shape, const int8_t *filters) {
  const int inputs = shape.inputs, length = part_length(shape), lanes = 4 * part_vectors(shape);
  const int outputs = shape.groups * shape.outputs / 4, outer = quadrant_taps(shape) * inputs;
  int16_t *weights = reserve(outputs * PARTS * length * sizeof(int16_t));
  for (int output = 0; output < outputs; output++)
    for (int i = 0; i < length; i++) {
      const int8_t *filter = filters + first_channel(shape, output) * 4 * length;
      int w[4], c = i < outer ? i % inputs : first_channel(shape, i - outer);
      for (int k = 0; k < 4; k++) {
        Cursor at = i < outer ? turned_tap(shape, i / inputs, k)
                              : (Cursor){shape.side / 2, shape.side / 2};
        int turned = (c & -shape.field) + (c + shape.field / 4 * k) % shape.field;
        w[k] = filter[(at.y * shape.side + at.x) * inputs + turned];
      }
      int parts[PARTS];
      weight_parts(w, parts);
      for (int part = 0; part < PARTS; part++) {
        int pair = ((output / lanes * PARTS + part) * length + i) / 2;
        weights[(pair * lanes + output % lanes) * 2 + i % 2] = parts[part];
      }
    }
  return weights;
}
