/** Evaluates hand, wait and settlement records, as `scoring/mjscoring/records.py` does. */

import { refuse } from "./checks";
import { scoreHand } from "./engine";
import { InputError } from "./errors";
import type { Fields } from "./fields";
import { parseOutcome } from "./parse";
import { resolveRules } from "./rules";
import { settle } from "./settlement";
import { formatTiles } from "./tiles";
import type { Hand, Outcome, Preset, Refusal, Rules, Score, Stakes, Waits } from "./types";
import { findWaits } from "./waits";

export interface VectorRecord extends Hand {
  readonly id: string;
  readonly rules: Preset;
  readonly options?: Partial<Rules> | null;
  readonly settle?: (Outcome & Partial<Stakes>) | null;
  readonly expect: Fields;
}

/** Every key that the record's `expect` may ask for. */
export function evaluate(record: VectorRecord): Fields {
  const rules = resolveRules(record.rules, record.options ?? {});
  if (record.settle) {
    const { dealer, honba, sticks } = record.settle;
    const stakes = { dealer: dealer ?? 0, honba: honba ?? 0, sticks: sticks ?? 0 };
    const settled = settle(parseOutcome(record.settle, rules), stakes, rules);
    return { changes: settled.changes, sticks_left: settled.sticks, winners: settled.winners };
  }
  try {
    return asResult(record.win ? scoreHand(record, rules) : findWaits(record, rules));
  } catch (error) {
    if (!(error instanceof InputError) || error.problem.code !== "no-such-tile") throw error;
    return asResult(refuse("no-such-tile"));
  }
}

function asResult(found: Score | Waits | Refusal): Fields {
  if (found.error) {
    const { error, detail, tiles, flags, count, allowed } = found;
    return { error, detail, fault: [tiles, flags, count, allowed] };
  }
  if ("waits" in found) {
    const total = (result: Score | Refusal) => (result.error ? result.error : result.total);
    return {
      waits: formatTiles(found.waits.map((wait) => wait.tile)),
      shanten: found.shanten,
      wait_values: Object.fromEntries(
        found.waits.map((w) => [
          w.tile,
          { left: w.left, ron: total(w.ron), tsumo: total(w.tsumo) },
        ]),
      ),
    };
  }
  return {
    han: found.han,
    fu: found.fu,
    yakuman: found.yakuman,
    points: found.points,
    total: found.total,
    yaku: Object.fromEntries(found.yaku.map(({ id, value }) => [id, value])),
    limit: found.limit,
    wait: found.wait,
    pays: Object.fromEntries(Object.entries(found.sharesWithHonba).filter(([, due]) => due > 0)),
    fu_lines: found.fuLines.map(({ reason, fu, tiles }) => [reason, fu, tiles]),
    liable_yakuman: found.liableYakuman,
  };
}
