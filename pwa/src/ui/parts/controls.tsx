/** Form controls over typed values. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

export interface Option<T> {
  value: T;
  label: string;
  /** What a chip shows in place of its label. */
  face?: ComponentChildren;
  disabled?: boolean;
}

export const optionsOf = <T,>(values: readonly T[], label: (value: T) => string = String) =>
  values.map((value): Option<T> => ({ value, label: label(value) }));

export const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, n) => n);

interface ChipsProps<T> {
  label: string;
  /** The label is for screen readers only. */
  quiet?: boolean;
  class?: string;
  options: readonly Option<T>[];
  chosen: readonly (T | null | undefined)[];
  onPick(value: T): void;
}

/** Buttons that stay pressed. */
export function Chips<T>({ label, quiet, options, chosen, onPick, ...rest }: ChipsProps<T>) {
  return (
    <fieldset class={`chips ${rest.class ?? ""}`}>
      <legend class={quiet ? "unseen" : ""}>{label}</legend>
      {options.map(({ value, label, face, disabled }) => (
        <button
          aria-label={face ? label : undefined}
          aria-pressed={chosen.includes(value)}
          disabled={disabled}
          onClick={() => onPick(value)}
        >
          {face ?? label}
        </button>
      ))}
    </fieldset>
  );
}

interface SelectProps<T> {
  label: string;
  class?: string;
  options: readonly Option<T>[];
  value: T | null;
  /** Shown while the value is none of the options. */
  unset?: string;
  /** Without it the value is shown but fixed. */
  onPick?(value: T): void;
}

export function Select<T>({ label, options, value, unset, onPick, ...rest }: SelectProps<T>) {
  const chosen = options.findIndex((option) => option.value === value);
  return (
    <label class={`select ${rest.class ?? "pill"} ${onPick ? "" : "fixed"}`}>
      <span>{label}</span>
      <select
        aria-label={label}
        value={chosen}
        disabled={!onPick}
        onChange={({ currentTarget }) => onPick?.(options[Number(currentTarget.value)].value)}
      >
        {chosen < 0 && (
          <option key="unset" value={-1} disabled>
            {unset}
          </option>
        )}
        {options.map(({ label, disabled }, index) => (
          <option key={index} value={index} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch(props: { label: string; on: boolean; onPick(on: boolean): void }) {
  return (
    <label class="line">
      <span>{props.label}</span>
      <input
        type="checkbox"
        role="switch"
        checked={props.on}
        onChange={({ currentTarget }) => props.onPick(currentTarget.checked)}
      />
    </label>
  );
}

interface FileButtonProps {
  accept: string;
  class?: string;
  onFile(file: File): void;
  children: ComponentChildren;
}

export function FileButton({ accept, onFile, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = () => {
    const file = input.current!.files?.[0];
    if (file) onFile(file);
    // So that choosing the same file again is a change.
    input.current!.value = "";
  };
  return (
    <>
      <button {...button} onClick={() => input.current!.click()} />
      <input ref={input} type="file" accept={accept} hidden onChange={take} />
    </>
  );
}
