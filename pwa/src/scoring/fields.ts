/** Typed access to untrusted JSON. */

import { inputError } from "./errors";

export type Fields = Readonly<Record<string, unknown>>;

export function asObject(value: unknown, field: string): Fields {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw inputError("not-an-object", field);
  }
  return value as Fields;
}

export function asList(value: unknown, field: string, longest: number): readonly unknown[] {
  if (!Array.isArray(value) || value.length > longest) {
    throw inputError("not-a-list", field, { most: longest });
  }
  return value;
}

export function asText(value: unknown, field: string, longest: number): string {
  if (typeof value !== "string" || value.length > longest) {
    throw inputError("not-text", field, { most: longest });
  }
  return value;
}

export function asInteger(value: unknown, field: string, min: number, max: number): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < min || value > max) {
    throw inputError("not-in-range", field, { least: min, most: max });
  }
  return value;
}

export function asTenths(value: unknown, field: string, most: number): number {
  if (
    typeof value !== "number" ||
    Math.abs(value) > most ||
    Math.round(value * 10) / 10 !== value
  ) {
    throw inputError("not-tenths", field, { most });
  }
  return value;
}

export function checkMultiple(field: string, value: number, step: number): void {
  if (value % step !== 0) throw inputError("not-a-multiple", field, { step });
}

export function asChoice<T>(value: unknown, field: string, choices: readonly T[]): T {
  if (!choices.includes(value as T)) {
    throw inputError("not-a-choice", field, { choices: choices.join(", ") });
  }
  return value as T;
}

export const asBoolean = (value: unknown, field: string): boolean =>
  asChoice(value, field, [true, false]);
