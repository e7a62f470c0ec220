/** Edits of a draft's tiles and melds. An edit that the rules forbid returns the draft as it was. */

import { canAdd, checkTiles, formatTiles, isRed, kindName, kindOf, meldOf } from "../scoring";
import { parseTiles, sortTiles, withHiddenRed, type Meld, type Rules } from "../scoring";
import { tidy } from "./conditions";
import { allTiles, FULL_HAND, names, tileCount, toHand } from "./draft";
import type { Draft, DraftMeld, DraftTile } from "./draft";

/** What one tap on the keypad adds. */
export type KeypadMode = "tile" | Meld["kind"];

const FIRST_HONOUR = 27;

export const meldHolding = (draft: Draft, id: number): DraftMeld | undefined =>
  draft.melds.find(({ tiles }) => tiles.some((tile) => tile.id === id));

const plain = (tile: string): string => kindName(kindOf(tile));

export function sorted(tiles: readonly DraftTile[]): DraftTile[] {
  const order = sortTiles(names(tiles));
  return [...tiles].sort((a, b) => order.indexOf(a.tile) - order.indexOf(b.tile));
}

/** The meld that begins with `tile`. A red five is red once; a kan of fives holds all there are. */
function meldFrom(kind: Meld["kind"], tile: string, rules: Rules): string[] | null {
  const first = kindOf(tile);
  if (kind === "chi") {
    const fits = first < FIRST_HONOUR && first % 9 < 7;
    return fits ? [tile, kindName(first + 1), kindName(first + 2)] : null;
  }
  const three = [tile, plain(tile), plain(tile)];
  if (kind === "pon") return three;
  const kan = withHiddenRed({ kind: "ankan", tiles: formatTiles([...three, plain(tile)]) }, rules);
  return parseTiles(kan.tiles);
}

/** Once the plain fives have run out, the five in a meld can only be a red one. */
function withRedIfNeeded(tiles: readonly string[], draft: Draft, rules: Rules): string[] {
  const held = toHand(draft);
  return tiles.reduce<string[]>((taken, tile) => {
    const left = canAdd(tile, { ...held, hand: held.hand + formatTiles(taken) }, rules);
    return [...taken, left ? tile : tile.replace(/5(?=[mps])/, "0")];
  }, []);
}

function added(draft: Draft, mode: KeypadMode, tile: string, rules: Rules): Draft | null {
  if (!canAdd(tile, toHand(draft), rules)) return null;
  const wanted = mode === "tile" ? [tile] : meldFrom(mode, tile, rules);
  if (!wanted) return null;
  const tiles = withRedIfNeeded(wanted, draft, rules).map((name, index) => ({
    id: draft.nextId + index,
    tile: name,
  }));
  const next = { ...draft, nextId: draft.nextId + tiles.length };
  const grown =
    mode === "tile"
      ? { ...next, concealed: [...draft.concealed, ...tiles] }
      : { ...next, melds: [...draft.melds, { kind: mode, tiles }] };
  const impossible = mode !== "tile" && checkTiles(toHand(grown), rules);
  return impossible || tileCount(grown) > FULL_HAND ? null : grown;
}

export const canType = (draft: Draft, mode: KeypadMode, tile: string, rules: Rules): boolean =>
  added(draft, mode, tile, rules) !== null;

export function typeTile(draft: Draft, mode: KeypadMode, tile: string, rules: Rules): Draft {
  const grown = added(draft, mode, tile, rules);
  if (!grown) return draft;
  return tileCount(grown) === FULL_HAND ? finishTyping(grown, rules) : tidy(grown, rules);
}

/** The tiles that can still complete a wait: a five may be plain or red. */
export function completions(draft: Draft, wait: string, rules: Rules): string[] {
  const tiles = new Set([wait, wait.replace(/5(?=[mps])/, "0")]);
  return [...tiles].filter((tile) => canType(draft, "tile", tile, rules));
}

/** Adds the fourteenth tile as the winning one. */
export function winOn(draft: Draft, tile: string, rules: Rules): Draft {
  const grown = added(draft, "tile", tile, rules);
  return grown ? finishTyping({ ...grown, win: draft.nextId }, rules) : draft;
}

/** A typed hand is sorted; a scanned one stays as it lies. */
export function finishTyping(draft: Draft, rules: Rules): Draft {
  const scanned = draft.concealed.some(({ place }) => place !== undefined);
  const concealed = scanned ? draft.concealed : sorted(draft.concealed);
  return tidy({ ...draft, concealed, typing: false }, rules);
}

/** The rest of a meld that loses a tile goes back into the hand. */
export function removeTile(draft: Draft, id: number, rules: Rules): Draft {
  const loose = unmakeMeld(draft, id, rules);
  return tidy({ ...loose, concealed: loose.concealed.filter((tile) => tile.id !== id) }, rules);
}

/** Takes back the tile or meld that was added last. */
export function removeLast(draft: Draft, rules: Rules): Draft {
  const last = Math.max(...allTiles(draft).map(({ id }) => id));
  const meld = meldHolding(draft, last);
  if (!meld) return removeTile(draft, last, rules);
  return tidy({ ...draft, melds: draft.melds.filter((other) => other !== meld) }, rules);
}

function replacedInMeld(meld: DraftMeld, id: number, tile: string, rules: Rules): DraftMeld {
  const one = meld.tiles.map((old) => (old.id === id ? { ...old, tile, doubtful: false } : old));
  const valid = meldOf(names(one), meld.kind === "ankan", rules);
  if (valid || meld.kind === "chi") return { kind: valid?.kind ?? meld.kind, tiles: one };
  // A triplet or kan that was misread was misread as a whole.
  const rest = meldFrom(meld.kind, tile, rules) ?? [];
  rest.splice(rest.indexOf(tile), 1);
  const tiles = one.map((old) =>
    old.id === id ? old : { ...old, tile: rest.pop() ?? tile, doubtful: false },
  );
  return { kind: meld.kind, tiles };
}

export function replaceTile(draft: Draft, id: number, tile: string, rules: Rules): Draft {
  const holder = meldHolding(draft, id);
  const concealed = draft.concealed.map((old) =>
    old.id === id ? { ...old, tile, doubtful: false } : old,
  );
  const melds = draft.melds.map((meld) =>
    meld === holder ? replacedInMeld(meld, id, tile, rules) : meld,
  );
  return tidy({ ...draft, concealed, melds }, rules);
}

export function canReplace(draft: Draft, id: number, tile: string, rules: Rules): boolean {
  const concealed = allTiles(draft).filter((other) => other.id !== id);
  return canAdd(tile, toHand({ ...draft, concealed, melds: [], win: null }), rules);
}

/** Every meld that the concealed tile `id` can form with its neighbours in the hand. */
export function meldsAround(draft: Draft, id: number, rules: Rules): DraftMeld[] {
  const at = draft.concealed.findIndex((tile) => tile.id === id);
  if (at < 0) return [];
  const own = draft.concealed[at];
  const distance = (tile: DraftTile) => Math.abs(draft.concealed.indexOf(tile) - at);
  const others = draft.concealed
    .filter((tile) => tile !== own && Math.abs(kindOf(tile.tile) - kindOf(own.tile)) <= 2)
    .sort((a, b) => distance(a) - distance(b));
  const groups = others.flatMap((a, index) => others.slice(index + 1).map((b) => [own, a, b]));
  const copies = others.filter(({ tile }) => plain(tile) === plain(own.tile));
  if (copies.length === 3) groups.push([own, ...copies]);
  const found = new Map<string, DraftMeld>();
  for (const tiles of groups.map(sorted)) {
    for (const closed of tiles.length === 4 ? [false, true] : [false]) {
      const kind = meldOf(names(tiles), closed, rules)?.kind;
      const key = `${kind} ${names(tiles)}`;
      if (kind && !found.has(key)) found.set(key, { kind, tiles });
    }
  }
  return [...found.values()];
}

export function makeMeld(draft: Draft, meld: DraftMeld, rules: Rules): Draft {
  const concealed = draft.concealed.filter(({ id }) => !meld.tiles.some((tile) => tile.id === id));
  if (concealed.length + meld.tiles.length !== draft.concealed.length) return draft;
  return tidy({ ...draft, concealed, melds: [...draft.melds, meld] }, rules);
}

export function unmakeMeld(draft: Draft, id: number, rules: Rules): Draft {
  const meld = meldHolding(draft, id);
  if (!meld) return draft;
  const melds = draft.melds.filter((other) => other !== meld);
  return tidy({ ...draft, concealed: [...draft.concealed, ...meld.tiles], melds }, rules);
}

/** What the pon or kan that holds `id` can become, with a fourth tile added or taken away. */
export function otherKinds(draft: Draft, id: number, rules: Rules): DraftMeld[] {
  const meld = meldHolding(draft, id);
  if (!meld || meld.kind === "chi") return [];
  const [fourth] = withRedIfNeeded([plain(meld.tiles[0].tile)], draft, rules);
  const isKan = meld.tiles.length === 4;
  const four = isKan ? meld.tiles : [...meld.tiles, { id: draft.nextId, tile: fourth }];
  const spare = [...four].reverse().find(({ tile }) => !isRed(tile)) ?? four[3];
  const melds: DraftMeld[] = [
    { kind: "pon", tiles: four.filter((tile) => tile !== spare) },
    { kind: "kan", tiles: four },
    { kind: "ankan", tiles: four },
  ];
  const possible = isKan || canAdd(fourth, toHand(draft), rules);
  return melds.filter(({ kind }) => possible && kind !== meld.kind);
}

export function changeKind(draft: Draft, id: number, kind: Meld["kind"], rules: Rules): Draft {
  const changed = otherKinds(draft, id, rules).find((meld) => meld.kind === kind);
  if (!changed) return draft;
  const melds = draft.melds.map((meld) => (meld === meldHolding(draft, id) ? changed : meld));
  return tidy({ ...draft, melds, nextId: draft.nextId + 1 }, rules);
}

export function mapTiles(draft: Draft, change: (tile: DraftTile) => DraftTile): Draft {
  const melds = draft.melds.map((meld) => ({ ...meld, tiles: meld.tiles.map(change) }));
  return { ...draft, concealed: draft.concealed.map(change), melds };
}

export function confirmTiles(draft: Draft): Draft {
  return { ...mapTiles(draft, (tile) => ({ ...tile, doubtful: false })), checked: true };
}
