/** The one thing that is asked next, under the thumb. */

import { kitaChoices, setRiichi, tidy, type Riichi } from "../../drafts/conditions";
import { FULL_HAND, isClosed, tileCount, type Draft } from "../../drafts/draft";
import { confirmTiles } from "../../drafts/tiles";
import type { Question } from "../../drafts/verdict";
import { SEATS, sortTiles, type Wind } from "../../scoring";
import { Tile } from "../parts/Tile";
import { t } from "../text";
import type { HandEditor } from "./editor";
import { IndicatorPicker } from "./Indicators";
import { TilePicker } from "./TilePicker";
import { Tools } from "./Tools";

interface Props {
  editor: HandEditor;
}

const WIND_TILES: Record<Wind, string> = { E: "1z", S: "2z", W: "3z", N: "4z" };

/** Makes a handler that sets some of the conditions. */
export const setter =
  ({ edit, rules }: HandEditor) =>
  (change: Partial<Draft>) =>
    edit((old) => tidy({ ...old, ...change }, rules));

function Check({ editor }: Props) {
  return (
    <>
      <p class="aside">{t.hand.checkAbout}</p>
      <Tools editor={editor} />
      <button class="primary large" onClick={() => editor.edit(confirmTiles)}>
        {t.hand.confirm}
      </button>
    </>
  );
}

const asksWay = (draft: Draft) => draft.tsumo === null && tileCount(draft) === FULL_HAND;

/** Ron or tsumo, and riichi, in one tap; or whichever of the two is still open. */
function How({ editor: { draft, rules, edit } }: Props) {
  const ways = asksWay(draft) ? [false, true] : [null];
  const riichis: (Riichi | null)[] =
    isClosed(draft) && !draft.riichiGiven ? ["none", "riichi"] : [null];
  const answer = (tsumo: boolean | null, riichi: Riichi | null) =>
    edit((old) => {
      const won = tidy({ ...old, tsumo: tsumo ?? old.tsumo }, rules);
      return riichi ? setRiichi(won, riichi, rules) : won;
    });
  return (
    <div class="answers two">
      {riichis.flatMap((riichi) =>
        ways.map((tsumo) => {
          const way = tsumo === null ? null : tsumo ? t.tsumo : t.ron;
          const [first, second] = [way, riichi && t.riichi[riichi]].filter(Boolean);
          return (
            <button onClick={() => answer(tsumo, riichi)}>
              <b>{first}</b> {second && <small>{second}</small>}
              {riichi === "riichi" && <span class="stick" />}
            </button>
          );
        }),
      )}
    </div>
  );
}

function Winds({ editor, of }: Props & { of: "seat" | "round" }) {
  return (
    <div class="answers">
      {SEATS.slice(0, editor.rules.players).map((wind) => (
        <button onClick={() => setter(editor)({ [of]: wind })}>
          <span aria-hidden="true">
            <Tile tile={WIND_TILES[wind]} />
          </span>
          <small>
            {t.winds[wind]}
            {of === "seat" && wind === "E" && ` · ${t.ask.dealer}`}
          </small>
        </button>
      ))}
    </div>
  );
}

function Kita({ editor }: Props) {
  return (
    <div class="answers">
      {kitaChoices(editor.draft, editor.rules).map((kita) => (
        <button onClick={() => setter(editor)({ kita })}>
          <b>{kita}</b>
        </button>
      ))}
    </div>
  );
}

function Win({ editor }: Props) {
  const oneOfEach = new Map(editor.draft.concealed.map(({ tile, id }) => [tile, id]));
  return (
    <div class="hand">
      {sortTiles([...oneOfEach.keys()]).map((tile) => (
        <button class="key" onClick={() => setter(editor)({ win: oneOfEach.get(tile) })}>
          <Tile tile={tile} />
        </button>
      ))}
    </div>
  );
}

export function Ask({ editor, question }: Props & { question: Question }) {
  if (question === "tiles") return <TilePicker editor={editor} />;
  const onlyRiichi = question === "how" && !asksWay(editor.draft);
  const title = question === "check" ? t.hand.check : t.ask[onlyRiichi ? "riichi" : question];
  return (
    <section class="question" aria-labelledby="question">
      <h2 id="question" aria-live="polite">
        {title}
      </h2>
      <div class="stack" key={question}>
        {question === "check" && <Check editor={editor} />}
        {question === "how" && <How editor={editor} />}
        {(question === "seat" || question === "round") && <Winds editor={editor} of={question} />}
        {question === "kita" && <Kita editor={editor} />}
        {question === "win" && <Win editor={editor} />}
        {(question === "dora" || question === "ura") && (
          <IndicatorPicker editor={editor} which={question} />
        )}
      </div>
    </section>
  );
}
