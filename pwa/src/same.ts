/** Whether two JSON values are equal. The order of keys does not matter, and null is as absent. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object")
    return (a ?? null) === (b ?? null);
  const [left, right] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...a, ...b }).every((key) => same(left[key], right[key]));
}
