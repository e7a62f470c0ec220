import type { ComponentChildren } from "preact";

import { SEATS } from "../../scoring";
import { MAX_NAME } from "../../table/parse";
import { t } from "../text";

/** A name that was left empty. */
export const named = (name: string | undefined, player: number): string =>
  name?.trim() || t.game.player(player + 1);

interface NameFieldsProps {
  names: readonly string[];
  onName(player: number, name: string): void;
  /** When it changes, the fields show `names` anew. */
  version?: number;
  beside?(player: number): ComponentChildren;
  children?: ComponentChildren;
}

/** The fields keep their own text, so that a slow store cannot disturb the typing. */
export function NameFields({ names, onName, version, beside, children }: NameFieldsProps) {
  return (
    <section class="card">
      <h2>{t.game.players}</h2>
      <p class="aside">{t.game.order}</p>
      {names.map((name, player) => (
        <div class="line name" key={player}>
          <label class="line name">
            <span>{t.winds[SEATS[player]]}</span>
            <input
              key={version}
              defaultValue={name}
              placeholder={t.game.player(player + 1)}
              maxLength={MAX_NAME}
              autocomplete="off"
              onInput={({ currentTarget }) => onName(player, currentTarget.value)}
            />
          </label>
          {beside?.(player)}
        </div>
      ))}
      {children}
    </section>
  );
}
