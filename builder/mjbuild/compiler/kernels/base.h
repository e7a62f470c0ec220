// What every kernel uses: vectors, and memory that is handed out and taken back like a stack.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

// Kernels take their channel counts as constants, and are compiled once for each layer's shape.
#define INLINE static inline __attribute__((always_inline))
#define OUTLINE static __attribute__((noinline))
#define EXPORT(name) __attribute__((export_name(#name))) name
#define UNROLLED _Pragma("clang loop unroll(full)") for
#define ROLLED _Pragma("clang loop unroll(disable)") for

#define load wasm_v128_load
#define store wasm_v128_store

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

INLINE float sum_of_lanes(v128_t v) {
  return wasm_f32x4_extract_lane(v, 0) + wasm_f32x4_extract_lane(v, 1) +
         wasm_f32x4_extract_lane(v, 2) + wasm_f32x4_extract_lane(v, 3);
}

// NaN becomes `low`.
INLINE v128_t clamp(v128_t v, float low, float high) {
  return wasm_f32x4_pmin(wasm_f32x4_splat(high), wasm_f32x4_pmax(wasm_f32x4_splat(low), v));
}

// Rounds half to even. Floats near 1.5 × 2^23 are one apart, so the sum's low bits are the answer;
// this is far cheaper on x86 than wasm's saturating conversion. |v| must be below 2^22.
INLINE v128_t round_to_int(v128_t v) {
  const v128_t magic = wasm_f32x4_splat(0x1.8p23f);
  return wasm_i32x4_sub(wasm_f32x4_add(v, magic), magic);
}

// Memory holds the weights, then the frame, then one call's scratch. It only grows, and only when
// a frame or an input is larger than any before it.
extern uint8_t __heap_base;
static uint8_t *top = &__heap_base;

// Kernels may read, and the sampler may write, up to 64 bytes past the end of what they asked for.
OUTLINE void *reserve(size_t bytes) {
  uint8_t *start = (uint8_t *)(((uintptr_t)top + 63) & -64);
  top = start + bytes + 64;
  int missing = ((uintptr_t)top >> 16) + 1 - __builtin_wasm_memory_size(0);
  if (missing > 0 && __builtin_wasm_memory_grow(0, missing) == SIZE_MAX) __builtin_trap();
  return start;
}
