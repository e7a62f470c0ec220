/** The reader weighs evidence as costs: negative natural logarithms of probabilities. */

/** No network is trusted beyond these log-odds, and no choice that costs so much more is tried. */
export const HOPELESS = 8;

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** The cost of an event not happening, whose log-odds are `logit`. */
export const softplus = (logit: number): number => Math.log1p(Math.exp(logit));

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const logOdds = (probability: number): number =>
  clamp(Math.log(Math.max(probability, 0) / Math.max(1 - probability, 0)), -HOPELESS, HOPELESS);

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** Logits as costs whose probabilities sum to 1. */
export function costsOf(logits: readonly number[]): number[] {
  let [top, total] = [-Infinity, 0];
  for (const logit of logits) top = Math.max(top, logit);
  for (const logit of logits) total += Math.exp(logit - top);
  total = top + Math.log(total);
  return logits.map((logit) => total - logit);
}

/** The cheapest few, none costing more than the cheapest by over `spread`. */
export function cheapest<T extends { readonly cost: number }>(
  items: readonly T[],
  most: number,
  spread: number,
): T[] {
  const limit = items.reduce((least, item) => Math.min(least, item.cost), Infinity) + spread;
  return items
    .filter((item) => item.cost <= limit)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, most);
}
