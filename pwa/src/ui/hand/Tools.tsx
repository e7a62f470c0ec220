/** The ways to mend the tiles, which are at hand whatever is being asked. */

import { FULL_HAND, tileCount, type Indicators } from "../../drafts/draft";
import { canScan, snapshotOf } from "../scan/photos";
import { go } from "../shell/router";
import { t } from "../text";
import type { HandEditor } from "./editor";
import { askAgain } from "./questionTrail";

export function AddTile({ editor }: { editor: HandEditor }) {
  return <button onClick={() => askAgain(editor, "tiles")}>{t.hand.add}</button>;
}

interface ToolsProps {
  editor: HandEditor;
  /** What a tap on the photo makes of a face at first. */
  target?: Indicators | "hand";
  /** Adding a tile is offered elsewhere. */
  noAdding?: boolean;
}

export function Tools({ editor, target = "hand", noAdding }: ToolsProps) {
  const { draft, base } = editor;
  const tools = [
    snapshotOf(draft) && (
      <button onClick={() => go(`${base}/photo/${target}`)}>{t.photo.title}</button>
    ),
    canScan && draft.photo && <button onClick={() => go(`${base}/scan`)}>{t.hand.rescan}</button>,
    !noAdding && tileCount(draft) < FULL_HAND && <AddTile editor={editor} />,
  ];
  return tools.some(Boolean) ? <div class="mends">{tools}</div> : null;
}
