// As many integer multiply-adds as wasm can do: a dot product and an add, all in registers.
#include "base.h"

// Enough independent chains to hide each instruction's latency.
enum { CHAINS = 12 };

// Returns how many multiply-adds it did. The seed and the sink keep the work from being removed.
volatile v128_t sink;
double EXPORT(multiply_add)(int rounds, int seed) {
  v128_t weights = wasm_i32x4_splat(seed), sums[CHAINS];
  UNROLLED(int i = 0; i < CHAINS; i++) sums[i] = wasm_i32x4_splat(seed + i);
  ROLLED(int round = 0; round < rounds; round++)
    UNROLLED(int i = 0; i < 4 * CHAINS; i++) {
      v128_t *sum = &sums[i % CHAINS];
      *sum = wasm_i32x4_add(*sum, wasm_i32x4_dot_i16x8(*sum, weights));
    }
  UNROLLED(int i = 0; i < CHAINS; i++) sink = sums[i];
  return 8.0 * 4 * CHAINS * rounds;
}
