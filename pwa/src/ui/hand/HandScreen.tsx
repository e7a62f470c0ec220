import { useLayoutEffect } from "preact/hooks";

import { allTiles, FULL_HAND, tileCount } from "../../drafts/draft";
import { judge, type Verdict } from "../../drafts/verdict";
import { newId } from "../../ids";
import { IconButton } from "../parts/Icon";
import { Screen } from "../parts/Screen";
import { Tiles } from "../parts/Tile";
import { canScan, snapshotOf, usePasteAndDrop, type Receiver } from "../scan/photos";
import { PresetSelect } from "../settings/PresetSelect";
import { closePage } from "../shell/router";
import { settings } from "../shell/settings";
import { t } from "../text";
import { FuList, WaitTable, YakuList } from "./Breakdown";
import { Conditions } from "./Conditions";
import type { HandEditor } from "./editor";
import { HandView } from "./HandView";
import { IndicatorSheet } from "./Indicators";
import { KeepScan } from "./KeepScan";
import { NoPayment, Payment, Refused } from "./Payment";
import { AddTile, Ask } from "./Questions";
import { isQuestion, reopened, useQuestionTrail } from "./questionTrail";
import { shareHand } from "./sharing";
import { TileSheet } from "./TileSheet";

interface Props {
  editor: HandEditor;
  verdict: Verdict;
}

function Headline({ editor, verdict }: Props) {
  if (verdict.is === "score") return <Payment editor={editor} score={verdict.score} />;
  if (verdict.is === "bad-tiles" || verdict.is === "refused") {
    return <Refused refusal={verdict.refusal} />;
  }
  if (verdict.is === "waits" && verdict.waits.shanten > 0) {
    return <NoPayment title={t.result.notReady} reason={t.result.shanten(verdict.waits.shanten)} />;
  }
  return null;
}

function Details({ editor, verdict }: Props) {
  if (verdict.is === "question") {
    return verdict.waits?.length ? (
      <p class="card row">
        <b>{t.result.waits}</b> <Tiles tiles={verdict.waits} />
      </p>
    ) : null;
  }
  // The tiles may be right and the rules wrong, as with three players' tiles.
  if (verdict.is === "bad-tiles") {
    return <PresetSelect choice={editor.choice} onPick={editor.setRules} />;
  }
  if (verdict.is === "waits" && verdict.waits.shanten > 0) return null;
  return (
    <>
      {verdict.is === "waits" && <WaitTable waits={verdict.waits.waits} />}
      <Conditions editor={editor} />
      {verdict.is === "score" && <YakuList score={verdict.score} />}
      {verdict.is === "score" && <FuList score={verdict.score} />}
    </>
  );
}

function dockOf({ editor, verdict }: Props) {
  if (verdict.is === "question") return <Ask editor={editor} question={verdict.question} />;
  if (tileCount(editor.draft) < FULL_HAND) return <AddTile editor={editor} />;
  if (!editor.table || verdict.is !== "score") return null;
  return (
    <button class="primary large" onClick={() => closePage(editor.base, editor.parent)}>
      {t.hand.use}
    </button>
  );
}

interface HandScreenProps {
  editor: HandEditor;
  receive: Receiver;
  /** What follows the hand's address. */
  route: readonly string[];
}

export function HandScreen({ receive, route: [page, item], ...props }: HandScreenProps) {
  const again = page === "ask" && isQuestion(item) ? item : null;
  const editor = again ? reopened(props.editor, again) : props.editor;
  const { draft, rules, table, undo, redo } = editor;
  const verdict: Verdict = again ? { is: "question", question: again } : judge(draft, rules);
  const asking = verdict.is === "question";
  const snapshot = snapshotOf(draft);
  const photo = snapshot && <img class="photo" src={snapshot.hand} alt={t.hand.photo} />;
  const settled = verdict.is === "score" || verdict.is === "waits";
  const tile = allTiles(draft).find(({ id }) => page === "tile" && String(id) === item);
  useQuestionTrail(editor.base, asking ? verdict.question : null);
  usePasteAndDrop(receive);
  useLayoutEffect(() => scrollTo(0, 0), [asking]);

  const actions = (
    <>
      <IconButton icon="undo" label={t.undo} disabled={!undo} onClick={() => undo?.()} />
      <IconButton icon="redo" label={t.redo} disabled={!redo} onClick={() => redo?.()} />
      {!asking && (
        <IconButton icon="share" label={t.hand.share} onClick={() => shareHand(editor)} />
      )}
      {!asking && !table && canScan && (
        <IconButton
          icon="scan"
          label={t.hand.next}
          onClick={() => closePage(editor.base, `hand/${newId()}/scan`)}
        />
      )}
    </>
  );
  return (
    <Screen
      class={asking ? "asking" : "answered"}
      title={table ? table.players[table.winner] : t.hand.title}
      parent={editor.parent}
      actions={actions}
      dock={dockOf({ editor, verdict })}
    >
      <div class="felt">
        <Headline editor={editor} verdict={verdict} />
        <HandView draft={draft} base={editor.base} />
        {!settled && photo}
      </div>
      <div class="stack">
        <Details editor={editor} verdict={verdict} />
        {settled && photo}
        {snapshot && settings.value.keepScans && (settled || verdict.is === "refused") && (
          <KeepScan editor={editor} snapshot={snapshot} />
        )}
      </div>
      {tile && <TileSheet key={tile.id} editor={editor} tile={tile} />}
      {(page === "dora" || page === "ura") && (
        <IndicatorSheet editor={editor} which={page} at={Number(item) || 0} />
      )}
    </Screen>
  );
}
