/** What an entry comes to at the table where it is played. All of this is derived each time. */

import { decideRons, hanNeeded, settle, type ErrorCode, type Rules } from "../scoring";
import { seatOf, type Deal, type Position, type TableWin } from "../table";
import { tidy } from "./conditions";
import { BLANK, isRiichiFlag, type Draft } from "./draft";
import { callOf, needsFu, type Call, type DealKind, type Entry } from "./entry";
import { judge } from "./verdict";

/** The table before a deal. */
export interface Table {
  readonly rules: Rules;
  readonly position: Position;
}

/** Why a deal cannot be settled. */
export type Obstacle = ErrorCode | "unanswered" | "not-in-rules";

export const kindsUnder = (rules: Rules): DealKind[] => [
  "win",
  "exhaustive",
  ...(rules.abortive_draws ? ["abortive" as const] : []),
  ...(rules.nagashi_mangan ? ["nagashi" as const] : []),
  "chombo",
];

/** Those who are paid, in turn, and those who lose by head bump. Three rons may pay nobody. */
export function winnersOf({ calls, from }: Entry, rules: Rules) {
  const callers = calls.map((call) => call.winner);
  return decideRons(callers, typeof from === "number" ? from : 0, rules);
}

/** On several rons, honba and sticks may be for the first winner after the discarder alone. */
function bonuses(entry: Entry, winner: number, { position, rules }: Table) {
  const [first, ...later] = winnersOf(entry, rules).paid;
  const takesOwn = (player: number) =>
    rules.multiple_ron_sticks === "own" && entry.riichi.includes(player);
  const onTable = position.sticks + entry.riichi.length;
  return {
    honba: winner === first || rules.multiple_ron_honba === "all" ? position.honba : 0,
    sticks: winner === first ? onTable - later.filter(takesOwn).length : Number(takesOwn(winner)),
  };
}

/** The honba on the table raise the least han, also for a second ron that is paid none of them. */
export const handRules = ({ position, rules }: Table): Rules =>
  hanNeeded(position.honba, rules) > 1 ? { ...rules, least_han: "two" } : rules;

/** A winner's hand with all that the deal and the table know filled in. */
export function handAtTable(entry: Entry, winner: number, table: Table): Draft {
  const { position, rules } = table;
  const own = callOf(entry, winner)?.hand ?? BLANK;
  const declared = own.flags.includes("double-riichi") ? "double-riichi" : "riichi";
  const riichi: Draft["flags"] = entry.riichi.includes(winner) ? [declared] : [];
  const filled: Draft = {
    ...own,
    ...entry.indicators,
    ...bonuses(entry, winner, table),
    seat: seatOf(position, winner, rules.players),
    round: position.wind,
    tsumo: entry.from === null ? null : entry.from === "tsumo",
    flags: [...riichi, ...own.flags.filter((flag) => !isRiichiFlag(flag))],
  };
  const draft = tidy(filled, rules);
  if (riichi.length === 0) return draft;
  // A riichi that the tiles rule out is kept, so that the conflict is shown and not hidden.
  return { ...draft, flags: [...new Set([...riichi, ...draft.flags])], riichiGiven: true };
}

export function formerValue({ former, winner }: Call<unknown>, { position, rules }: Table) {
  const holds = former?.seat === seatOf(position, winner, rules.players);
  return holds && former.round === position.wind ? former : null;
}

function winOf(entry: Entry, call: Call, table: Table): TableWin | Obstacle {
  if (entry.from === null) return "unanswered";
  const who = { winner: call.winner, from: entry.from === "tsumo" ? null : entry.from };
  const liability = (yakuman: number) =>
    call.liable !== null && yakuman > 0 && { liable: call.liable, liable_yakuman: yakuman };
  const given = call.hand ? formerValue(call, table) : call.value;
  if (given) {
    const { han, fu, yakuman } = given;
    if (needsFu(given) && fu === 0) return "unanswered";
    if (!yakuman && han < hanNeeded(table.position.honba, table.rules)) return "not-in-rules";
    return { ...who, han, fu, yakuman, ...liability(Math.min(call.liableYakuman, yakuman)) };
  }
  if (!call.hand) return "unanswered";
  const verdict = judge(handAtTable(entry, call.winner, table), handRules(table));
  if ("refusal" in verdict) return verdict.refusal.error;
  if (verdict.is !== "score") return "unanswered";
  const { han, fu, yakuman, liableYakuman } = verdict.score;
  return { ...who, han, fu, yakuman, ...liability(liableYakuman) };
}

/** A player in riichi is tenpai. */
export const tenpaiOf = ({ tenpai, riichi }: Entry): number[] =>
  [...new Set([...tenpai, ...riichi])].sort();

export interface Outcome {
  /** A win that has an obstacle is worth nothing, but still moves the deal and the sticks on. */
  readonly deal: Deal;
  readonly obstacle: Obstacle | null;
}

function winsOf(entry: Entry, table: Table): Outcome {
  const { paid } = winnersOf(entry, table.rules);
  const base = { type: "deal", riichi: entry.riichi } as const;
  if (paid.length === 0) {
    const obstacle = entry.calls.length === 0 ? "unanswered" : null;
    return { deal: { ...base, draw: { kind: "abortive" } }, obstacle };
  }
  const from = typeof entry.from === "number" ? entry.from : null;
  const found = paid.map((winner) => winOf(entry, callOf(entry, winner)!, table));
  const wins = found.map((win, at) =>
    typeof win === "string" ? { winner: paid[at], from, han: 0, fu: 0, yakuman: 0 } : win,
  );
  const obstacle = found.find((win) => typeof win === "string") ?? null;
  return { deal: { ...base, wins }, obstacle };
}

export function outcomeOf(entry: Entry, table: Table): Outcome {
  const { kind, riichi, culprits } = entry;
  if (kind === "win") return winsOf(entry, table);
  const tenpai = kind === "abortive" ? [] : tenpaiOf(entry);
  const ending =
    kind === "chombo" ? { chombo: culprits } : { draw: { kind, tenpai, nagashi: culprits } };
  const deal: Deal = { type: "deal", riichi, ...ending };
  if (!kindsUnder(table.rules).includes(kind)) return { deal, obstacle: "not-in-rules" };
  const nobody = culprits.length === 0 && (kind === "chombo" || kind === "nagashi");
  return { deal, obstacle: nobody ? "unanswered" : null };
}

/** What each player hands over for one win, honba included. Null unless someone is liable. */
export function liablePayments(entry: Entry, winner: number, table: Table): number[] | null {
  const win = winOf(entry, callOf(entry, winner)!, table);
  if (typeof win === "string" || win.liable == null) return null;
  const stakes = { ...table.position, ...bonuses(entry, winner, table) };
  return settle({ wins: [win] }, stakes, table.rules).changes.map((change) => Math.max(0, -change));
}
