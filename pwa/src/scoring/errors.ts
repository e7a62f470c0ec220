/** Malformed input. `scoring/mjscoring/data/problems.json` words each code in each language. */

import problems from "../../../scoring/mjscoring/data/problems.json";
import type { Language } from "./types";

export type ProblemCode = keyof typeof problems;
type Values = Readonly<Record<string, string | number>>;

/** An error or a warning. `field` is the option or key at fault, and `deal` counts from 1. */
export interface Problem {
  readonly code: ProblemCode;
  readonly field: string;
  readonly values: Values;
  readonly deal?: number;
}

export const fillIn = (template: string, values: Values): string =>
  template.replace(/\{(\w+)\}/g, (_, key) => `${values[key]}`);

/** The problem in words, with `field` standing for the option or key at fault. */
export function wordProblem(problem: Problem, language: Language, field = problem.field): string {
  const text = fillIn(problems[problem.code][language], { ...problem.values, field });
  const { deal } = problem;
  return deal ? fillIn(problems["in-deal"][language], { deal, text }) : text;
}

/** `message` is for programmers. Show a player `describeProblem(error.problem, language)`. */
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
  return new InputError(field, wordProblem(problem, "en"), problem);
}
