import { useEffect } from "preact/hooks";

import { decodeShare, encodeShare, type SharedHand as Shared } from "../../drafts/share";
import { hashOf, newId } from "../../ids";
import { same } from "../../same";
import { DeadEnd } from "../parts/Screen";
import { shareLink } from "../shell/links";
import { leave } from "../shell/router";
import { library } from "../shell/store";
import { t } from "../text";
import type { HandEditor } from "./editor";

export const shareHand = ({ draft, choice }: HandEditor): Promise<void> =>
  shareLink(`shared/${encodeShare({ draft, rules: choice })}`);

/** The same link gives the same id. If the player has changed its hand, that is kept beside it. */
async function keep(shared: Shared): Promise<string> {
  const id = `link-${hashOf(encodeShare(shared))}`;
  const old = await library.get("hands", id);
  if (old && same([old.draft, old.rules], [shared.draft, shared.rules])) return id;
  if (old) await library.update("hands", newId(), () => old);
  await library.update("hands", id, () => shared);
  return id;
}

/** A link's hand becomes one of the player's own, so that it can be changed like any other. */
export function SharedHand({ text }: { text: string }) {
  const shared = decodeShare(text);
  useEffect(() => {
    if (shared) void keep(shared).then((id) => leave(`hand/${id}`));
  }, [text]);
  return shared ? null : <DeadEnd message={t.hand.damaged} />;
}
