/** The one kind of layer that the layout network has. */

import type { Matrix } from "../../runtime/types";

const unpacked = new WeakMap<Matrix, Float32Array>();

/** Multiplies each row of `inputs` by a matrix, each of whose rows ends in a bias. */
export function dense(matrix: Matrix, inputs: Float32Array): Float32Array {
  let weights = unpacked.get(matrix);
  if (!weights) {
    weights = Float32Array.from(matrix.rows.flat(), (whole) => whole * matrix.scale);
    unpacked.set(matrix, weights);
  }
  const pitch = matrix.rows[0].length;
  const width = pitch - 1;
  const result = new Float32Array((inputs.length / width) * matrix.rows.length);
  for (let first = 0, to = 0; first < inputs.length; first += width) {
    // Four sums at a time keep the CPU's adders busy. Every layer has a multiple of four outputs.
    for (let row = 0; row < weights.length; row += 4 * pitch) {
      let a = weights[row + width];
      let b = weights[row + pitch + width];
      let c = weights[row + 2 * pitch + width];
      let d = weights[row + 3 * pitch + width];
      for (let at = 0; at < width; at++) {
        const input = inputs[first + at];
        a += input * weights[row + at];
        b += input * weights[row + pitch + at];
        c += input * weights[row + 2 * pitch + at];
        d += input * weights[row + 3 * pitch + at];
      }
      result[to++] = a;
      result[to++] = b;
      result[to++] = c;
      result[to++] = d;
    }
  }
  return result;
}
