/** Links that the app hands to the player. All that they hold stands after the `#`. */

import { t } from "../text";
import { say } from "./messages";
import { href } from "./router";

export const linkTo = (address: string): string =>
  location.origin + location.pathname + href(address);

export async function shareLink(address: string): Promise<void> {
  const url = linkTo(address);
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    say(t.hand.copied);
  } catch (error) {
    if ((error as Error).name !== "AbortError") prompt(t.hand.copyByHand, url);
  }
}
