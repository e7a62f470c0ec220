import { sourcesOf, withHand, withSource, type Entry } from "../../drafts/entry";
import { handAtTable, handRules, liablePayments, type Table } from "../../drafts/outcome";
import type { HandEditor } from "../hand/editor";
import { HandPages } from "../hand/HandPages";
import { useUndo } from "../hand/useUndo";
import type { DealForm } from "./form";

interface Props {
  form: DealForm;
  winner: number;
  route: readonly string[];
}

/** A hand in a game. Undo takes back a change of the whole entry, so a riichi takes its stick along. */
export function WinnersHand({ form, winner, route }: Props) {
  const { entry, table, names } = form;
  const { change, ...steps } = useUndo<Entry, [Table]>(form.edit);
  const editor: HandEditor = {
    ...steps,
    draft: handAtTable(entry, winner, table),
    choice: form.stored.game.rules,
    rules: handRules(table),
    base: `${form.base}/${winner}`,
    parent: form.base,
    edit: (edit) =>
      change((old, now) => withHand(old, winner, edit(handAtTable(old, winner, now)))),
    table: {
      players: names,
      winner,
      from: entry.from,
      sources: sourcesOf(entry, names.length),
      setFrom: (from) => change((old) => withSource(old, from)),
      liablePayments: liablePayments(entry, winner, table),
    },
  };
  return <HandPages editor={editor} route={route} />;
}
