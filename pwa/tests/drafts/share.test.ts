import { expect, test } from "vitest";

import { fromHand, toHand } from "../../src/drafts/draft";
import { decodeShare, encodeShare } from "../../src/drafts/share";
import { resolveRules } from "../../src/scoring";
import { next } from "./helpers";

const draft = fromHand({
  hand: "345m40677p678s",
  melds: [{ kind: "chi", tiles: "340m" }],
  win: "8s",
  tsumo: true,
  seat: "N",
  dora: "4s",
  honba: 2,
});
const rules = { preset: "wrc", options: resolveRules("wrc", { open_tanyao: false }) } as const;
const link = encodeShare({ draft, rules });

test("a link holds the hand, its conditions and the house rules", () => {
  const shared = decodeShare(link)!;
  expect(toHand(shared.draft)).toEqual(toHand(draft));
  expect(shared.rules).toEqual(rules);
  expect(link).toMatch(/^[\w.-]+$/);
});

test("what the sender had not given is asked, not assumed", () => {
  const partial = encodeShare({ draft: { ...draft, seat: null }, rules });
  expect(next(decodeShare(partial)!.draft)).toBe("seat");
});

test("a link that is cut short, or has lost or changed any one character, is refused", () => {
  for (let at = 0; at < link.length; at++) {
    const [head, tail] = [link.slice(0, at), link.slice(at + 1)];
    const other = link[at] === "a" ? "b" : "a";
    for (const damaged of [head, head + tail, head + other + tail]) {
      expect(decodeShare(damaged)).toBeNull();
    }
  }
});

test("punctuation after a link does no harm", () => {
  for (const after of [").", "%E3%80%82"])
    expect(decodeShare(link + after)).toEqual(decodeShare(link));
});
