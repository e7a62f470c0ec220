import type { ComponentChildren } from "preact";

import { parseTiles } from "../../scoring";
import { Tile } from "./Tile";

/** Blocks like a telephone's, since nine keys in a row would be too narrow for a finger. */
const BLOCKS = {
  man: parseTiles("123456789m"),
  reds: parseTiles("0m0p0s"),
  pin: parseTiles("123456789p"),
  sou: parseTiles("123456789s"),
  honours: parseTiles("1234567z"),
};

interface KeypadProps {
  allowed(tile: string): boolean;
  onPick(tile: string): void;
  /** A quick second tap on a key counts, as for a pair. */
  repeats?: boolean;
  /** Buttons for the corner that the tiles leave free. */
  children?: ComponentChildren;
}

export function Keypad({ allowed, onPick, repeats, children }: KeypadProps) {
  return (
    <div class="keypad" data-repeats={repeats || undefined}>
      {Object.entries(BLOCKS).map(([name, tiles]) => (
        <div class={`keys ${name}`}>
          {tiles.map((tile) => (
            <button class="key" disabled={!allowed(tile)} onClick={() => onPick(tile)}>
              <Tile tile={tile} />
            </button>
          ))}
        </div>
      ))}
      <div class="corner">{children}</div>
    </div>
  );
}
