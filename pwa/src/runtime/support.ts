/** Whether this browser can run the networks. It imports nothing, so that any page can ask. */

// A module whose one function returns `i8x16.splat(i32.const 0)`.
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
]);

/** True from Safari 16.4, Chrome 91 and Firefox 113. */
export function canRunNetworks(): boolean {
  return (
    typeof WebAssembly === "object" &&
    typeof DecompressionStream === "function" &&
    WebAssembly.validate(SIMD_PROBE)
  );
}

/**
 * Safari 16.4, which every browser on iOS 16.4 is built on, accepts SIMD and miscomputes some of it
 * (microsoft/onnxruntime#15644). No feature tells, so it is known by its name.
 */
export const miscomputesSimd = (userAgent: string): boolean =>
  /OS 16_4(_\d+)? like Mac OS X|Version\/16\.4\b/.test(userAgent);
