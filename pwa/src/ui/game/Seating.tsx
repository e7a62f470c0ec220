/** The players of a new game: typed, or picked from earlier games, and put in order. */

import { useState } from "preact/hooks";

import { shuffled } from "../../club/players";
import { Chips, optionsOf } from "../parts/controls";
import { IconButton } from "../parts/Icon";
import { t } from "../text";
import { NameFields } from "./NameFields";

interface SeatingProps {
  /** The names as they are now, which may be ahead of what is drawn. */
  names(): string[];
  known: readonly string[];
  onNames(names: string[]): void;
}

export function Seating({ names, known, onNames }: SeatingProps) {
  const [version, setVersion] = useState(0);
  const seat = (next: string[]) => {
    onNames(next);
    setVersion((old) => old + 1);
  };
  const seated = () => names().map((name) => name.trim());
  const replaced = (player: number, name: string) =>
    names().map((old, at) => (at === player ? name : old));
  const pick = (name: string) => {
    const own = seated().indexOf(name);
    seat(own < 0 ? replaced(seated().indexOf(""), name) : replaced(own, ""));
  };
  const moveUp = (player: number) => {
    const next = names();
    const above = (player || next.length) - 1;
    [next[above], next[player]] = [next[player], next[above]];
    seat(next);
  };
  const options = optionsOf(known).map((option) => ({
    ...option,
    disabled: !seated().some((name) => name === "" || name === option.value),
  }));
  return (
    <NameFields
      names={names()}
      version={version}
      onName={(player, name) => onNames(replaced(player, name))}
      beside={(player) => (
        <IconButton icon="up" label={t.club.moveUp(player + 1)} onClick={() => moveUp(player)} />
      )}
    >
      <div class="stack">
        <button onClick={() => seat(shuffled(names()))}>{t.club.drawSeats}</button>
        {known.length > 0 && (
          <Chips label={t.club.known} options={options} chosen={seated()} onPick={pick} />
        )}
      </div>
    </NameFields>
  );
}
