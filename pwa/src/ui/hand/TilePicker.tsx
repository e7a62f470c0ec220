import { useState } from "preact/hooks";

import { FULL_HAND, tileCount } from "../../drafts/draft";
import { canType, finishTyping, removeLast, typeTile, type KeypadMode } from "../../drafts/tiles";
import { Chips, optionsOf } from "../parts/controls";
import { IconButton } from "../parts/Icon";
import { Keypad } from "../parts/Keypad";
import { t } from "../text";
import type { HandEditor } from "./editor";

const MODES: readonly KeypadMode[] = ["tile", "chi", "pon", "kan", "ankan"];

/** Manual entry: a tap adds a tile, or a whole meld from its lowest tile. */
export function TilePicker({ editor: { draft, rules, edit } }: { editor: HandEditor }) {
  const [mode, setMode] = useState<KeypadMode>("tile");
  const modes = MODES.filter((each) => each !== "chi" || rules.players === 4);
  const count = tileCount(draft);
  const add = (tile: string) => {
    void edit((old) => typeTile(old, mode, tile, rules));
    setMode("tile");
  };
  return (
    <>
      <Chips
        quiet
        class="segments"
        label={t.hand.adding}
        options={optionsOf(modes, (each) => t.melds[each])}
        chosen={[mode]}
        onPick={setMode}
      />
      <Keypad
        repeats={mode === "tile"}
        allowed={(tile) => canType(draft, mode, tile, rules)}
        onPick={add}
      >
        <IconButton
          icon="erase"
          label={t.hand.takeBack}
          disabled={count === 0}
          onClick={() => edit((old) => removeLast(old, rules))}
        />
        <button
          class="primary"
          disabled={count < FULL_HAND - 1}
          onClick={() => edit((old) => finishTyping(old, rules))}
        >
          {count < FULL_HAND - 1 && t.hand.count(count)}
          {count === FULL_HAND - 1 && t.hand.showWaits}
          {count >= FULL_HAND && t.done}
        </button>
      </Keypad>
    </>
  );
}
