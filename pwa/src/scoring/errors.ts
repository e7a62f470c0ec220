/** Malformed input. `scoring/mjscoring/data/problems.json` words each code. */

import problems from "../../../scoring/mjscoring/data/problems.json";

export type ProblemCode = keyof typeof problems;
type Values = Readonly<Record<string, string | number>>;

/** An error or a warning. `field` is the option or key at fault, and `deal` counts from 1. */
export interface Problem {
  readonly code: ProblemCode;
  readonly field: string;
  readonly values: Values;
  readonly deal?: number;
}

export const mapValues = <K extends string, V, W>(rows: Record<K, V>, change: (row: V) => W) =>
  Object.fromEntries(Object.entries<V>(rows).map(([key, row]) => [key, change(row)])) as Record<
    K,
    W
  >;

export const inEnglish = <K extends string>(rows: Record<K, { en: string }>): Record<K, string> =>
  mapValues(rows, ({ en }) => en);

export const PROBLEMS = inEnglish(problems);

export const fillIn = (template: string, values: Values): string =>
  template.replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

/** The problem in words, with `field` standing for the option or key at fault. */
export function wordProblem(problem: Problem, texts = PROBLEMS, field = problem.field): string {
  const text = fillIn(texts[problem.code], { ...problem.values, field });
  const { deal } = problem;
  return deal ? fillIn(texts["in-deal"], { deal, text }) : text;
}

/** `message` is for programmers. Show a player `describeProblem(error.problem, words)`. */
export class InputError extends Error {
  readonly field: string;
  readonly problem: Problem;

  constructor(field: string, message: string, problem?: Problem) {
    super(message);
    this.field = field;
    this.problem = problem ?? { code: "invalid", field, values: {} };
  }
}

export function inputError(
  code: ProblemCode,
  field: string,
  values: Values = {},
  deal?: number,
): InputError {
  const problem = { code, field, values, deal };
  return new InputError(field, wordProblem(problem), problem);
}
