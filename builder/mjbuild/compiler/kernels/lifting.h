// From a grey picture to C4 fields, with the 2×2 max pool that follows.
//
// The sums are those of `quarter_turn`. One input makes no run of channels to fill a vector, so
// the lanes are neighbouring pixels. `side` is odd, and the stride is 1.
#pragma once
#include "quarter_turn.h"

// A quadrant's taps go in pairs, for each part. The middle tap, which no turn moves, comes last.
INLINE int tap_pairs(Shape shape) { return quadrant_taps(shape) / 2; }
INLINE int middle_term(Shape shape) { return PARTS * tap_pairs(shape); }

// Eight pixels of two inputs, as the pairs that a dot product takes.
INLINE void store_pairs(v128_t a, v128_t b, v128_t to[2]) {
  to[0] = wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  to[1] = wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

// Transforms the inputs of eight pixels in a row. Each term's two vectors go four apart.
INLINE void fold_pixels(Shape shape, const int16_t *from, int row, v128_t *to) {
  UNROLLED(int pair = 0; pair < tap_pairs(shape); pair++) {
    v128_t parts[2][PARTS], x[4];
    UNROLLED(int i = 0; i < 2; i++) {
      UNROLLED(int k = 0; k < 4; k++) {
        Cursor at = turned_tap(shape, 2 * pair + i, k);
        x[k] = load(from + at.y * row + at.x);
      }
      store_parts(x[0], x[1], x[2], x[3], (int16_t *)parts[i], 8);
    }
    UNROLLED(int part = 0; part < PARTS; part++)
      store_pairs(parts[0][part], parts[1][part], to + 4 * (part * tap_pairs(shape) + pair));
  }
  v128_t middle = load(from + shape.side / 2 * (row + 1));
  store_pairs(middle, middle, to + 4 * middle_term(shape));
}

// One field's four sums at four pixels, kept where they are the largest so far.
INLINE void lift(Shape shape, const v128_t *terms, const v128_t *weights, v128_t best[4]) {
  v128_t products[PARTS] = {0}, y[4];
  UNROLLED(int term = 0; term <= middle_term(shape); term++) {
    int part = term / tap_pairs(shape) % PARTS;
    v128_t product = wasm_i32x4_dot_i16x8(terms[4 * term], weights[term]);
    products[part] = wasm_i32x4_add(products[part], product);
  }
  turned_sums(products, 1, y);
  UNROLLED(int turn = 0; turn < 4; turn++) best[turn] = wasm_i32x4_max(best[turn], y[turn]);
}

// From each turn at four pixels in a row to all turns at the two pooled ones.
INLINE void pool_row(const v128_t y[4], v128_t *first, v128_t *second) {
  v128_t halves[2];
  UNROLLED(int i = 0; i < 2; i++)
    halves[i] = wasm_i32x4_max(wasm_i32x4_shuffle(y[2 * i], y[2 * i + 1], 0, 2, 4, 6),
                               wasm_i32x4_shuffle(y[2 * i], y[2 * i + 1], 1, 3, 5, 7));
  *first = wasm_i32x4_shuffle(halves[0], halves[1], 0, 2, 4, 6);
  *second = wasm_i32x4_shuffle(halves[0], halves[1], 1, 3, 5, 7);
}

// Four outputs at a time. Past the end of a row it reads whatever follows, and stores none of it.
INLINE void lifting(Shape shape, const Layer *layer, Map in, Map out) {
  const int count = middle_term(shape) + 1;
  uint8_t *before = top;
  v128_t *terms = reserve(4 * count * sizeof(v128_t));  // [term][row][half of the row]
  for (Cursor at = {0, 0}; at.y < out.height;) {
    const int16_t *from = pixel(in, 2 * at.y - shape.padding, 2 * at.x - shape.padding);
    ROLLED(int y = 0; y < 2; y++) fold_pixels(shape, from + y * in.row, in.row, terms + 2 * y);
    const v128_t *weights = (const v128_t *)layer->weights;
    ROLLED(int channel = 0; channel < shape.outputs; channel += 8) {
      v128_t pooled[2][4];
      ROLLED(int field = 0; field < 2; field++, weights += count)
        ROLLED(int half = 0; half < 2; half++) {
          const v128_t least = wasm_i32x4_splat(INT32_MIN);
          v128_t best[4] = {least, least, least, least};
          UNROLLED(int y = 0; y < 2; y++) lift(shape, terms + 2 * y + half, weights, best);
          pool_row(best, &pooled[field][2 * half], &pooled[field][2 * half + 1]);
        }
      Scaling by = scaling(layer, channel);
      ROLLED(int p = 0; p < min(4, out.width - at.x); p++)
        finish(shape, (Sums){pooled[0][p], pooled[1][p]}, by, pixel(out, at.y, at.x + p), channel);
    }
    at = at.x + 4 < out.width ? (Cursor){at.y, at.x + 4} : (Cursor){at.y + 1, 0};
  }
  top = before;
}

// [field][term], each a pair of weights in all four lanes.
OUTLINE int16_t *lifting_weights(Shape shape, const int8_t *filters) {
  const int count = middle_term(shape) + 1, taps = shape.side * shape.side;
  int16_t *weights = reserve(shape.outputs / 4 * count * sizeof(v128_t)), *to = weights;
  for (int field = 0; field < shape.outputs / 4; field++, filters += 4 * taps, to += 8 * count)
    ROLLED(int lane = 0; lane < 8; lane++) {
      ROLLED(int pair = 0; pair < tap_pairs(shape); pair++) {
        int w[4], parts[PARTS];
        for (int k = 0; k < 4; k++) {
          Cursor at = turned_tap(shape, 2 * pair + lane % 2, k);
          w[k] = filters[at.y * shape.side + at.x];
        }
        weight_parts(w, parts);
        for (int part = 0; part < PARTS; part++)
          to[8 * (part * tap_pairs(shape) + pair) + lane] = parts[part];
      }
      // The middle pixel is both of its pair, and sums come out four times too large.
      to[8 * middle_term(shape) + lane] = 2 * filters[taps / 2];
    }
  return weights;
}
