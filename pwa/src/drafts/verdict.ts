/** What to do with a draft next: ask one thing, or show the result. Nothing is ever assumed. */

import { checkTiles, countKinds, findWaits, isWinningShape, kindOf } from "../scoring";
import { scoreHand, winMatters, type Hand, type Refusal, type Rules } from "../scoring";
import type { Score, Waits } from "../scoring";
import { allTiles, FULL_HAND, hasRiichi, isClosed, isRiichiFlag, names } from "./draft";
import { tileCount, toHand, type Draft } from "./draft";
import { lacksIndicators } from "./indicators";

/** What takes back the answer to each question, so that it can be given again. */
export const UNANSWERED = {
  tiles: { typing: true },
  check: { checked: false },
  how: { tsumo: null, riichiGiven: false },
  seat: { seat: null },
  round: { round: null },
  kita: { kita: null },
  dora: { dora: null },
  ura: { ura: null },
  win: { win: null },
} satisfies Record<string, Partial<Draft>>;

export type Question = keyof typeof UNANSWERED;

export type Verdict =
  /** `waits` is there for thirteen tiles, whose waits need no conditions. */
  | { readonly is: "question"; readonly question: Question; readonly waits?: readonly string[] }
  /** No conditions can make these tiles a win. */
  | { readonly is: "bad-tiles"; readonly refusal: Refusal }
  | { readonly is: "refused"; readonly refusal: Refusal }
  | { readonly is: "waits"; readonly waits: Waits }
  | { readonly is: "score"; readonly score: Score; readonly hand: Hand };

const WIND_KINDS = ["1z", "2z", "3z", "4z"].map(kindOf);

/** The round counts only for a pair or set of winds, which a wait may still complete. */
function roundMatters(draft: Draft, waits: readonly string[]): boolean {
  const counts = countKinds([...names(allTiles(draft)), ...waits]);
  return WIND_KINDS.some((kind) => counts[kind] >= 2);
}

/** `waits` is null for a complete hand. */
function openQuestion(draft: Draft, rules: Rules, waits: string[] | null): Question | null {
  const complete = waits === null;
  if ((complete && draft.tsumo === null) || (isClosed(draft) && !draft.riichiGiven)) return "how";
  if (draft.seat === null) return "seat";
  if (draft.round === null && roundMatters(draft, waits ?? [])) return "round";
  if (rules.players === 3 && draft.kita === null) return "kita";
  if (lacksIndicators(draft, "dora", rules)) return "dora";
  if (!complete) return null;
  const hasUra = rules.ura_dora && hasRiichi(draft) && isClosed(draft);
  if (hasUra && lacksIndicators(draft, "ura", rules)) return "ura";
  return draft.win === null && winMatters(toHand(draft), rules) ? "win" : null;
}

function judgeWaiting(draft: Draft, rules: Rules): Verdict {
  // Ura, ippatsu and the like come with the win. They are not shown yet, so they must not count.
  const flags = draft.flags.filter(isRiichiFlag);
  const waits = findWaits({ ...toHand(draft), win: null, ura: "", flags }, rules);
  if (waits.error) return { is: "refused", refusal: waits };
  const tiles = waits.waits.map(({ tile }) => tile);
  const question = tiles.length > 0 ? openQuestion(draft, rules, tiles) : null;
  return question ? { is: "question", question, waits: tiles } : { is: "waits", waits };
}

function judgeComplete(draft: Draft, rules: Rules): Verdict {
  const question = openQuestion(draft, rules, null);
  if (question) return { is: "question", question };
  // Where the winning tile is still unknown, any gives the same result.
  const hand = { win: draft.concealed[0].tile, ...toHand(draft) };
  const result = scoreHand(hand, rules);
  return result.error ? { is: "refused", refusal: result } : { is: "score", score: result, hand };
}

export function judge(draft: Draft, rules: Rules): Verdict {
  if (draft.typing) return { is: "question", question: "tiles" };
  if (!draft.checked) return { is: "question", question: "check" };
  const { hand, melds } = toHand(draft);
  const wrongTiles = checkTiles({ hand, melds }, rules);
  if (wrongTiles) return { is: "bad-tiles", refusal: wrongTiles };
  const count = tileCount(draft);
  if (count === FULL_HAND - 1) return judgeWaiting(draft, rules);
  if (count === FULL_HAND && isWinningShape(countKinds(names(draft.concealed)))) {
    return judgeComplete(draft, rules);
  }
  const refusal = scoreHand({ hand, melds, win: draft.concealed[0]?.tile }, rules) as Refusal;
  return { is: "bad-tiles", refusal };
}
