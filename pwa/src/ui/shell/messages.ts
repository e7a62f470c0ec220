/** What any screen may put over the page: a passing message, a question, or a wait. */

import { Cell } from "./cell";

interface Confirmation {
  question: string;
  yes: string;
  act(): void;
  look: "destructive" | "primary";
}

const TOAST_MS = 7000;

export const toast = new Cell<string | null>(null);
export const busy = new Cell<string | null>(null);
export const confirmation = new Cell<Confirmation | null>(null);

let timer: ReturnType<typeof setTimeout> | undefined;

export function say(message: string): void {
  toast.set(message);
  clearTimeout(timer);
  timer = setTimeout(() => toast.set(null), TOAST_MS);
}

export function confirmThen(
  question: string,
  yes: string,
  act: () => void,
  look: Confirmation["look"] = "destructive",
): void {
  confirmation.set({ question, yes, act, look });
}
