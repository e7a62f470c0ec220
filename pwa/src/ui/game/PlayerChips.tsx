import type { Source } from "../../drafts/entry";
import { Chips } from "../parts/controls";
import { Name } from "../parts/Name";
import { t } from "../text";

interface Props<T> {
  label: string;
  names: readonly string[];
  choices: readonly T[];
  chosen: readonly (T | null)[];
  locked?(choice: T): boolean;
  onPick(choice: T): void;
}

export function PlayerChips<T extends Source>({ names, choices, locked, ...chips }: Props<T>) {
  const options = choices.map((value) => ({
    value,
    disabled: locked?.(value),
    ...(typeof value === "number"
      ? { label: names[value], face: <Name names={names} player={value} /> }
      : { label: t.tsumo }),
  }));
  return <Chips class="names" options={options} {...chips} />;
}
