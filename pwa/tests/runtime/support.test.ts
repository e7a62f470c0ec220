import { expect, test } from "vitest";

import { miscomputesSimd } from "../../src/runtime/support";

test.each([
  ["(iPhone; CPU iPhone OS 16_4 like Mac OS X) Version/16.4 Mobile/15E148 Safari/604.1", true],
  ["(iPhone; CPU iPhone OS 16_4_1 like Mac OS X) CriOS/112.0.5615.70 Mobile/15E148", true],
  ["(Macintosh; Intel Mac OS X 10_15_7) Version/16.4.1 Safari/605.1.15", true],
  ["(iPhone; CPU iPhone OS 16_5 like Mac OS X) Version/16.5 Mobile/15E148 Safari/604.1", false],
  ["(iPhone; CPU iPhone OS 18_4 like Mac OS X) Version/26.4 Mobile/15E148 Safari/604.1", false],
  ["(Linux; Android 10; K) Chrome/116.4.0.0 Mobile Safari/537.36", false],
])("%s miscomputes SIMD: %s", (userAgent, expected) => {
  expect(miscomputesSimd(userAgent)).toBe(expected);
});
