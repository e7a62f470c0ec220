/** Edits of a draft's conditions. Each one drops what can no longer hold. */

import { checkTiles, keepPossibleFlags, possibleFlags, withFlag } from "../scoring";
import type { Flag, Hand, Rules } from "../scoring";
import { hasRiichi, isRiichiFlag, toHand } from "./draft";
import type { Draft, DraftTile } from "./draft";

export type Riichi = "none" | "riichi" | "double-riichi";

/** Only some tiles can have been robbed from a kan. An unknown winning tile may be any of them. */
function handForFlags(draft: Draft, rules: Rules): Hand {
  const hand = toHand(draft);
  const robbable = ({ tile }: DraftTile) =>
    possibleFlags({ ...hand, win: tile, tsumo: false, flags: [] }, rules).includes("chankan");
  const win = hand.win ?? (draft.concealed.find(robbable) ?? draft.concealed[0])?.tile;
  return { ...hand, win, flags: draft.flags };
}

/** The flags that are on or can be switched on. */
export const flagChoices = (draft: Draft, rules: Rules): Flag[] =>
  possibleFlags(handForFlags(draft, rules), rules);

/** Forgets the answers that an edit has made impossible, so that they are asked again. */
export function tidy(draft: Draft, rules: Rules): Draft {
  const three = rules.players === 3;
  const seated: Draft = {
    ...draft,
    win: draft.concealed.some(({ id }) => id === draft.win) ? draft.win : null,
    seat: three && draft.seat === "N" ? null : draft.seat,
    kita: three ? draft.kita : null,
  };
  const flags = keepPossibleFlags(handForFlags(seated, rules), rules).flags ?? [];
  const riichi = flags.some(isRiichiFlag);
  // Each ura indicator lies under a dora indicator.
  const ura = draft.ura && draft.ura.slice(0, draft.dora?.length || 1);
  return {
    ...seated,
    flags,
    riichiGiven: draft.riichiGiven && riichi === hasRiichi(draft),
    ura: riichi && rules.ura_dora ? ura : null,
  };
}

export function setFlag(draft: Draft, flag: Flag, on: boolean, rules: Rules): Draft {
  const { flags = [] } = withFlag(handForFlags(draft, rules), flag, on, rules);
  return tidy({ ...draft, flags }, rules);
}

export const riichiOf = (draft: Draft): Riichi =>
  (draft.flags.find(isRiichiFlag) as Riichi | undefined) ?? "none";

export function setRiichi(draft: Draft, riichi: Riichi, rules: Rules): Draft {
  const old = riichiOf(draft);
  if (riichi !== "none") return { ...setFlag(draft, riichi, true, rules), riichiGiven: true };
  return { ...(old === "none" ? draft : setFlag(draft, old, false, rules)), riichiGiven: true };
}

/** As many norths as the hand and the indicators leave. */
export const kitaChoices = (draft: Draft, rules: Rules): number[] =>
  [0, 1, 2, 3, 4].filter((kita) => kita === 0 || !checkTiles({ ...toHand(draft), kita }, rules));
