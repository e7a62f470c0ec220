/** A hand's worth in the words of the table. */

import type { Limit, Shares, Value } from "../../scoring";
import { points, t } from "../text";

export function valueName({ han, fu, yakuman }: Value, limit: Limit | null = null): string {
  if (yakuman) return t.yakuman(yakuman);
  const counted = [t.han(han), fu > 0 && t.fu(fu)].filter(Boolean);
  if (t.fuFirst) counted.reverse();
  return counted.join(" ") + (limit ? ` · ${t.limits[limit]}` : "");
}

/** `3,900`, `1,000 / 2,000` or `2,000 all`. */
export function called({ discarder, dealer, others }: Shares): string {
  if (discarder) return points(discarder);
  return dealer ? `${points(others)} / ${points(dealer)}` : `${points(others)} ${t.result.all}`;
}
