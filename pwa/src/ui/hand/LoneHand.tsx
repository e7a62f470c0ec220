import { tidy } from "../../drafts/conditions";
import { BLANK, tileCount } from "../../drafts/draft";
import { frozen, rulesOf } from "../../drafts/rules";
import type { Content } from "../../storage/records";
import { defaultRules } from "../shell/houseRules";
import { library, useQuery } from "../shell/store";
import type { HandEditor } from "./editor";
import { HandPages } from "./HandPages";
import { useUndo } from "./useUndo";

/** A hand outside any game. It is stored while it has any tile. */
export function LoneHand({ id, route }: { id: string; route: readonly string[] }) {
  const answer = useQuery(() => library.get("hands", id));
  const blank = { draft: BLANK, rules: frozen(defaultRules()) };
  const { change, ...steps } = useUndo<Content<"hands">>((edit) =>
    library.update("hands", id, (stored) => {
      const { draft, rules } = stored ?? blank;
      const next = edit({ draft, rules });
      if (tileCount(next.draft) === 0) return null;
      return { ...next, draft: tidy(next.draft, rulesOf(next.rules)) };
    }),
  );
  if (!answer) return null;
  const { draft, rules: choice } = answer.value ?? blank;
  const editor: HandEditor = {
    ...steps,
    draft,
    choice,
    rules: rulesOf(choice),
    base: `hand/${id}`,
    parent: "",
    edit: (edit) => change((old) => ({ ...old, draft: edit(old.draft) })),
    setRules: (rules) => change((old) => ({ ...old, rules: frozen(rules) })),
  };
  return <HandPages editor={editor} route={route} />;
}
