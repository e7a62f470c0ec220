/** A finished game as the text of a link, short enough for a QR code. See docs/formats.md. */

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

import { BLANK_ENTRY, blankCall, type Call } from "../drafts/entry";
import { sinceFirstPreset } from "../drafts/firstPresets";
import { seal, unseal } from "../drafts/share";
import { adopt } from "../games/history";
import { KINDS, parseCopy } from "../games/parse";
import { eventPart } from "../games/parts";
import { namesOf, outcomesOf, withResult } from "../games/scoresheet";
import type { Game, GameEvent } from "../games/types";
import { same } from "../same";
import type { Hand } from "../scoring";
import { parseStamp } from "../storage/backup";
import type { StoredGame } from "../storage/records";

/** The longest game that the app stores, with every hand, is a third of this. */
const MOST_BYTES = 1 << 20;
const KEYS = ["players", "rules", "order"];
const BLANK_DEAL = [0, [], null, [], [], BLANK_ENTRY.indicators];
const BLANK_CALL = [null, null, null, null, 1, null];

type Row = readonly unknown[];

/** Leaves out the values at the end that are as in `blank`. */
function trimmed(row: Row, blank: Row): Row {
  const last = row.length - 1;
  return last > 0 && same(row[last], blank[last]) ? trimmed(row.slice(0, last), blank) : row;
}

const filled = (row: Row, blank: Row): Row => [...row, ...blank.slice(row.length)];

function packCall({ winner, value, hand, liable, liableYakuman, former }: Call<Hand>): Row {
  const worth = value && [value.han, value.fu, value.yakuman];
  return trimmed([winner, worth, hand, liable, liableYakuman, former], BLANK_CALL);
}

function unpackCall(row: Row) {
  const [winner, worth, hand, liable, liableYakuman, former] = filled(row, BLANK_CALL);
  const [han, fu, yakuman] = (worth ?? []) as Row;
  return { winner, value: worth && { han, fu, yakuman }, hand, liable, liableYakuman, former };
}

function packEvent(event: GameEvent): unknown {
  if (event.type === "riichi") return event.player;
  if (event.type !== "deal") return { ...event, id: undefined };
  const { kind, calls, from, tenpai, culprits, indicators } = event;
  const row = [KINDS.indexOf(kind), calls.map(packCall), from, tenpai, culprits, indicators];
  return trimmed(row, BLANK_DEAL);
}

function unpackEvent(packed: unknown): object {
  if (typeof packed === "number") return { type: "riichi", player: packed };
  if (!Array.isArray(packed)) return packed as object;
  const [number, rows, from, tenpai, culprits, indicators] = filled(packed, BLANK_DEAL);
  const [kind, calls] = [KINDS[number as number], (rows as Row[]).map(unpackCall)];
  return { type: "deal", kind, calls, from, tenpai, culprits, indicators };
}

export const hasHands = ({ events }: Game): boolean =>
  events.some((event) => event.type === "deal" && event.calls.some(({ hand }) => hand));

/** The same game with each hand's han and fu in place of its tiles. */
export function withoutHands(game: Game): Game {
  const outcomes = outcomesOf(game);
  const events = game.events.map((event) => {
    if (event.type !== "deal") return event;
    const { deal, obstacle } = outcomes.get(event)!;
    const calls = event.calls.map((call): Call<Hand> => {
      if (!call.hand) return call;
      const win = deal.wins?.find(({ winner }) => winner === call.winner);
      if (!win || obstacle) return blankCall(call.winner);
      const { winner, han, fu, yakuman, liable = null, liable_yakuman: liableYakuman = 1 } = win;
      return { winner, hand: null, value: { han, fu, yakuman }, liable, liableYakuman };
    });
    return { ...event, calls, indicators: BLANK_ENTRY.indicators };
  });
  return { ...game, events };
}

export function encodeGame(stored: StoredGame): string {
  const { id, origin, created, updated, game, clock, revisions } = stored;
  const ids = game.events.map((event) => event.id);
  const copies = Object.keys(clock);
  const changes = [...KEYS, ...ids.map(eventPart)].map((part) => revisions[part] ?? ["", 0]);
  // Like values stand together, since they compress better so.
  const json = JSON.stringify([
    [id, created, updated - created, origin],
    namesOf(game),
    { ...game.rules, ...sinceFirstPreset(game.rules) },
    game.events.map(packEvent),
    ids.join(" "),
    clock,
    changes.map(([copy]) => copies.indexOf(copy)),
    changes.map(([, count], at) => count - (changes[at - 1]?.[1] ?? 0)),
  ]);
  return seal(strFromU8(deflateSync(strToU8(json), { level: 9 }), true));
}

function unpackGame(bytes: string): StoredGame {
  const json = strFromU8(inflateSync(strToU8(bytes, true), { out: new Uint8Array(MOST_BYTES) }));
  const [stamp, names, rules, packed, joined, clock, makers, steps] = JSON.parse(json);
  const [id, created, age, origin] = stamp;
  const ids: string[] = joined.split(" ");
  const copies = Object.keys(clock);
  let count = 0;
  const revisions = [...KEYS, ...ids.map(eventPart)]
    .map((part, at) => [part, [copies[makers[at]], (count += steps[at])]] as const)
    .filter(([, [copy]]) => copy !== undefined);
  const players = (names as Row).map((name) => ({ name }));
  const events = (packed as Row).map((each, at) => ({ ...unpackEvent(each), id: ids[at] }));
  const copy = parseCopy({
    game: { players, rules, events },
    entries: [],
    clock,
    revisions: Object.fromEntries(revisions),
    origin,
  });
  const record = adopt({ ...copy, game: withResult(copy.game) });
  return { ...record, ...parseStamp({ id, created, updated: created + age }) };
}

/** Null for a damaged link. The results are worked out here, and not taken on trust. */
export const decodeGame = (text: string): StoredGame | null => unseal(text, unpackGame);
