/** How a deal ended, as the player gives it, and the edits of that. Nothing here is derived. */

import { possibleFu, type Draw, type Value, type Wind } from "../scoring";
import { BLANK, hasRiichi, tileCount, type Draft } from "./draft";

export type DealKind = "win" | Draw["kind"] | "chombo";
export type Source = number | "tsumo";

/** One player's call of ron or tsumo. `H` is the form in which its tiles are held. */
export interface Call<H = Draft> {
  readonly winner: number;
  /** Without all that the deal or the table knows: winds, sticks, riichi, tsumo and indicators. */
  readonly hand: H | null;
  /** The han and fu that were tapped. They count if there is no hand. `fu` is 0 until chosen. */
  readonly value: Value | null;
  /** It is kept under rules without liability, in case they change back. */
  readonly liable: number | null;
  readonly liableYakuman: number;
  /** What format 1 paid for the hand, where that differs. It holds while the winds are these. */
  readonly former?: Value & { readonly seat: Wind; readonly round: Wind };
}

export interface Report<H> {
  readonly kind: DealKind;
  readonly calls: readonly Call<H>[];
  readonly from: Source | null;
  /** All winners of a deal have the same indicators. */
  readonly indicators: Pick<Draft, "dora" | "ura" | "enough">;
  readonly tenpai: readonly number[];
  /** Those who have nagashi mangan, or made the chombo. */
  readonly culprits: readonly number[];
}

/** A report that is being entered or corrected. */
export interface Entry extends Report<Draft> {
  readonly riichi: readonly number[];
  /** What was entered for players who are no longer marked, so that a mis-tap loses nothing. */
  readonly parked: readonly Call[];
}

const NO_INDICATORS = { dora: null, ura: null, enough: BLANK.enough };

export const BLANK_ENTRY: Entry = {
  kind: "win",
  calls: [],
  from: null,
  indicators: NO_INDICATORS,
  tenpai: [],
  culprits: [],
  riichi: [],
  parked: [],
};

export const blankCall = (winner: number): Call<never> => ({
  winner,
  hand: null,
  value: null,
  liable: null,
  liableYakuman: 1,
});

/** From here on, fu do not change the payment. */
const MANGAN_HAN = 5;

export const needsFu = ({ han, yakuman }: Value): boolean => !yakuman && han < MANGAN_HAN;

export const toggled = (players: readonly number[], player: number): number[] =>
  players.includes(player) ? players.filter((p) => p !== player) : [...players, player].sort();

export const callOf = ({ calls }: Entry, winner: number): Call | undefined =>
  calls.find((call) => call.winner === winner);

export const withKind = (entry: Entry, kind: DealKind): Entry =>
  kind === entry.kind ? entry : { ...entry, kind, culprits: [] };

/** Each winner keeps what was entered for them, and nobody gets another's. */
export function withWinners(entry: Entry, winners: readonly number[]): Entry {
  const all = [...entry.calls, ...entry.parked];
  return {
    ...entry,
    calls: winners.map((p) => all.find(({ winner }) => winner === p) ?? blankCall(p)),
    parked: all.filter(({ winner, hand, value }) => !winners.includes(winner) && (hand || value)),
    from: winners.includes(entry.from as number) ? null : entry.from,
  };
}

/** A tsumo has one winner, and a ron leaves one player to deal in. */
export function toggleWinner(entry: Entry, winner: number, players: number): Entry {
  const marked = entry.calls.map((call) => call.winner);
  const alone = entry.from === "tsumo" || marked.length === players - 1;
  const next = withWinners(
    entry,
    alone && !marked.includes(winner) ? [winner] : toggled(marked, winner),
  );
  const sources = sourcesOf(next, players);
  return sources.length === 1 ? withSource(next, sources[0]) : next;
}

/** Where the winning tile can have come from. */
export function sourcesOf(entry: Entry, players: number): Source[] {
  const others = [0, 1, 2, 3].slice(0, players).filter((player) => !callOf(entry, player));
  return entry.calls.length > 1 ? others : ["tsumo", ...others];
}

/** Other han, or a change between ron and tsumo, can rule out the fu that were chosen. */
function withPossibleFu(call: Call, from: Source | null): Call {
  const { value } = call;
  if (!value || (!value.yakuman && possibleFu(value.han, from === "tsumo").includes(value.fu)))
    return call;
  return { ...call, value: { ...value, fu: 0 } };
}

export function withSource(entry: Entry, from: Source): Entry {
  const checked = (call: Call) => withPossibleFu(call, from);
  return { ...entry, from, calls: entry.calls.map(checked), parked: entry.parked.map(checked) };
}

export const withValue = (entry: Entry, winner: number, change: Partial<Value>): Entry =>
  changeCall(entry, winner, (call) => {
    const value = { han: 1, fu: 0, yakuman: 0, ...call.value, ...change };
    return withPossibleFu({ ...call, value }, entry.from);
  });

export function changeCall(entry: Entry, winner: number, change: (call: Call) => Call): Entry {
  return {
    ...entry,
    calls: entry.calls.map((call) => (call.winner === winner ? change(call) : call)),
  };
}

/** Gives a winner the hand that was entered for the wrong player. */
export function takeParked(entry: Entry, winner: number, owner: number): Entry {
  const hand = entry.parked.find((call) => call.winner === owner)?.hand;
  if (!hand) return entry;
  const parked = entry.parked.filter((call) => call.winner !== owner);
  // That the other player was or was not in riichi says nothing about this one.
  const moved = { ...hand, riichiGiven: false };
  return changeCall({ ...entry, parked }, winner, (call) => ({ ...call, hand: moved }));
}

/** The part of a hand that is the winner's own, and not the deal's or the table's. */
export function ownPart(draft: Draft): Draft {
  const flags = draft.flags.filter((flag) => flag !== "riichi");
  const table = { seat: null, round: null, tsumo: null, honba: 0, sticks: 0 };
  return { ...draft, ...NO_INDICATORS, ...table, flags };
}

/** Stores an edited hand. Its riichi and its indicators go to the deal, where they are held once. */
export function withHand(entry: Entry, winner: number, draft: Draft): Entry {
  const differs = draft.riichiGiven && hasRiichi(draft) !== entry.riichi.includes(winner);
  const riichi = differs ? toggled(entry.riichi, winner) : entry.riichi;
  const { dora, enough } = draft;
  // A new picture knows nothing of the indicators, and a hand without riichi nothing of the ura.
  const ura = draft.ura ?? entry.indicators.ura;
  const indicators = dora ? { dora, ura, enough } : entry.indicators;
  const hand = tileCount(draft) > 0 ? ownPart(draft) : null;
  return changeCall({ ...entry, riichi, indicators }, winner, (call) => ({ ...call, hand }));
}
