/** Going back through the questions, and answering one again. Looking at one changes nothing. */

import { useLayoutEffect, useRef } from "preact/hooks";

import type { Draft } from "../../drafts/draft";
import { UNANSWERED, type Question } from "../../drafts/verdict";
import { currentTrail, go, path, setTrail, trailBefore } from "../shell/router";
import type { HandEditor } from "./editor";

export const isQuestion = (word?: string): word is Question =>
  Object.keys(UNANSWERED).includes(word ?? "");

export const askAgain = ({ base }: HandEditor, question: Question): void =>
  go(`${base}/ask/${question}`);

/** An editor that sees the question as open. The old answer stays stored until a new one is given. */
export function reopened(editor: HandEditor, question: Question): HandEditor {
  const reopen = (draft: Draft): Draft => ({
    ...draft,
    ...UNANSWERED[question],
    // In a game, ron or tsumo is the deal's.
    ...(editor.table && { tsumo: draft.tsumo }),
  });
  return {
    ...editor,
    draft: reopen(editor.draft),
    edit: (change) => editor.edit((old) => change(reopen(old))).then(() => go(editor.base)),
  };
}

/** Puts each answered question behind the next, and takes them all away once none is left. */
export function useQuestionTrail(base: string, question: Question | null): void {
  const address = question && `${base}/ask/${question}`;
  const before = useRef<string | null>(null);
  const here = path.value === base;
  useLayoutEffect(() => {
    if (here) {
      const asked = currentTrail().filter((each) => each.startsWith(`${base}/ask/`));
      const all = address ? [...new Set([...asked, before.current ?? address, address])] : [];
      setTrail([...trailBefore(base), ...all.slice(0, all.indexOf(address!)), base]);
    }
    before.current = here ? address : null;
  }, [address, here]);
}
