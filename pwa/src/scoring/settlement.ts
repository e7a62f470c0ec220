/** Each player's change of points when a deal ends. */

import { STICK, payment } from "./payments";
import type { Outcome, Rules, Settlement, Stakes, Value, Win } from "./types";

type Transfer = readonly [payer: number, payee: number, points: number];

const yakuman = (multiple: number): Value => ({ han: 0, fu: 0, yakuman: multiple });
const manganTsumo = (winner: number): Win => ({ winner, from: null, han: 5, fu: 0, yakuman: 0 });
const everyone = (rules: Rules): number[] => [0, 1, 2, 3].slice(0, rules.players);

/** An outcome from outside the program goes through `parseOutcome` first. */
export function settle(outcome: Outcome, stakes: Stakes, rules: Rules): Settlement {
  const changes = everyone(rules).map(() => 0);
  // A chombo voids the deal, and its riichi sticks go back.
  const riichi = outcome.chombo?.length ? [] : (outcome.riichi ?? []);
  for (const player of riichi) changes[player] -= STICK;
  let sticks = stakes.sticks + riichi.length;
  const wins = paidWins(outcome.wins ?? [], rules);
  for (const [payer, payee, points] of transfers(outcome, wins, stakes, rules)) {
    changes[payer] -= points;
    changes[payee] += points;
  }
  const winners = wins.map((win) => win.winner);
  if (winners.length > 0) {
    for (const winner of winners.slice(1)) {
      if (rules.multiple_ron_sticks === "own" && riichi.includes(winner)) {
        changes[winner] += STICK;
        sticks--;
      }
    }
    changes[winners[0]] += sticks * STICK;
    sticks = 0;
  }
  return { changes, sticks, winners };
}

/** The players whom `payer` pays for this outcome. */
export function payees(payer: number, outcome: Outcome, stakes: Stakes, rules: Rules): number[] {
  const all = [...transfers(outcome, paidWins(outcome.wins ?? [], rules), stakes, rules)];
  return everyone(rules).filter((player) =>
    all.some(([from, to, points]) => from === payer && to === player && points > 0),
  );
}

/**
 * Who is paid when these players call ron on one discard, and who loses to the head bump. Both
 * lists are in turn from the discarder, and both are empty where three rons abort the deal.
 */
export function decideRons(
  callers: readonly number[],
  from: number,
  rules: Rules,
): { paid: number[]; bumped: number[] } {
  if (callers.length === 3 && rules.multiple_ron === "double") return { paid: [], bumped: [] };
  const turn = (player: number) => (player - from + rules.players) % rules.players;
  const paid = [...callers].sort((a, b) => turn(a) - turn(b));
  return { paid, bumped: rules.multiple_ron === "first" ? paid.splice(1) : [] };
}

function paidWins(wins: readonly Win[], rules: Rules): Win[] {
  const callers = wins.map((win) => win.winner);
  const { paid } = decideRons(callers, wins[0]?.from ?? 0, rules);
  return paid.map((winner) => wins[callers.indexOf(winner)]);
}

function* transfers(
  { draw, chombo = [] }: Outcome,
  wins: readonly Win[],
  { dealer, honba }: Stakes,
  rules: Rules,
): Generator<Transfer> {
  for (const [order, win] of wins.entries()) {
    const withHonba = order === 0 || rules.multiple_ron_honba === "all";
    yield* winTransfers(win, dealer, withHonba ? honba : 0, rules);
  }
  if (draw?.kind === "exhaustive") yield* notenTransfers(draw.tenpai ?? [], rules);
  for (const player of draw?.nagashi ?? []) {
    yield* plainTransfers(manganTsumo(player), dealer, 0, rules);
  }
  for (const player of rules.chombo === "mangan" ? chombo : []) {
    for (const [other, , points] of plainTransfers(manganTsumo(player), dealer, 0, rules)) {
      yield [player, other, points];
    }
  }
}

function* winTransfers(win: Win, dealer: number, honba: number, rules: Rules): Generator<Transfer> {
  const { winner, from, liable } = win;
  if (liable == null || rules.liability === "none") {
    yield* plainTransfers(win, dealer, honba, rules);
    return;
  }
  const covered = rules.liability === "whole" ? win.yakuman : (win.liable_yakuman ?? 1);
  const situation = { dealer: winner === dealer, tsumo: from === null };
  const { points } = payment(yakuman(covered), situation, rules);
  const bonus = honba * rules.honba_value;
  if (from === null) {
    yield [liable, winner, points + bonus];
  } else {
    yield [liable, winner, points / 2];
    yield [from, winner, points / 2];
    yield [rules.liability_honba === "liable" ? liable : from, winner, bonus];
  }
  if (covered < win.yakuman) {
    yield* plainTransfers({ winner, from, ...yakuman(win.yakuman - covered) }, dealer, 0, rules);
  }
}

function plainTransfers(win: Win, dealer: number, honba: number, rules: Rules): Transfer[] {
  const { winner, from } = win;
  const situation = { dealer: winner === dealer, tsumo: from === null, honba };
  const shares = payment(win, situation, rules).sharesWithHonba;
  if (from !== null) return [[from, winner, shares.discarder]];
  return everyone(rules)
    .filter((player) => player !== winner)
    .map((player) => [player, winner, player === dealer ? shares.dealer : shares.others]);
}

function notenTransfers(tenpai: readonly number[], rules: Rules): Transfer[] {
  const noten = everyone(rules).filter((player) => !tenpai.includes(player));
  const each = rules.noten_payment / (noten.length * tenpai.length);
  return noten.flatMap((payer) => tenpai.map((payee): Transfer => [payer, payee, each]));
}
