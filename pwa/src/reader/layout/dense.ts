/** The one kind of layer that the layout network has. */

import type { Matrix } from "../../runtime/types";

const unpacked = new WeakMap<Matrix, Float64Array>();

/** Multiplies each row of `inputs` by a matrix, each of whose rows ends in a bias. */
export function dense(matrix: Matrix, inputs: Float32Array): Float32Array {
  let weights = unpacked.get(matrix);
  if (!weights) {
    weights = Float64Array.from(matrix.rows.flat(), (whole) => whole * matrix.scale);
    unpacked.set(matrix, weights);
  }
  const [outputs, pitch] = [matrix.rows.length, matrix.rows[0].length];
  const width = pitch - 1;
  const count = inputs.length / width;
  const result = new Float32Array(count * outputs);
  // Two rows by four outputs share their loads. Every layer has a multiple of four outputs.
  for (let one = 0; one < count; one += 2) {
    const two = Math.min(one + 1, count - 1);
    for (let output = 0; output < outputs; output += 4) {
      const row = output * pitch;
      let a = weights[row + width];
      let b = weights[row + pitch + width];
      let c = weights[row + 2 * pitch + width];
      let d = weights[row + 3 * pitch + width];
      let [e, f, g, h] = [a, b, c, d];
      for (let at = 0; at < width; at++) {
        const x = inputs[one * width + at];
        const y = inputs[two * width + at];
        const p = weights[row + at];
        const q = weights[row + pitch + at];
        const r = weights[row + 2 * pitch + at];
        const s = weights[row + 3 * pitch + at];
        a += x * p;
        b += x * q;
        c += x * r;
        d += x * s;
        e += y * p;
        f += y * q;
        g += y * r;
        h += y * s;
      }
      const [first, second] = [one * outputs + output, two * outputs + output];
      result[first] = a;
      result[first + 1] = b;
      result[first + 2] = c;
      result[first + 3] = d;
      result[second] = e;
      result[second + 1] = f;
      result[second + 2] = g;
      result[second + 3] = h;
    }
  }
  return result;
}
