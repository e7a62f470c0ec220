/** Takes in the other tables' games: by the camera, from a picture, or from links. */

import { useEffect, useRef } from "preact/hooks";

import { findCode } from "../../camera/codes";
import { decodePhoto, PictureError } from "../../camera/frames";
import { decodeGame } from "../../club/link";
import { importGame, type Arrival } from "../../storage/import";
import type { StoredGame } from "../../storage/records";
import { GameSummary } from "../home/items";
import { FileButton } from "../parts/controls";
import { Link, Screen } from "../parts/Screen";
import { Cell, useCell } from "../shell/cell";
import { say } from "../shell/messages";
import { go, leave } from "../shell/router";
import { library, persist } from "../shell/store";
import { t } from "../text";
import { CodeScanner } from "./CodeScanner";

interface Receipt {
  readonly outcome: Arrival | "damaged" | "foreign" | "unsaved";
  readonly stored?: StoredGame;
}

/** What has come in since the app was opened, the latest first. */
const receipts = new Cell<readonly Receipt[]>([]);
const note = (receipt: Receipt) => receipts.set([receipt, ...receipts.value]);

async function receive(body: string): Promise<void> {
  const stored = decodeGame(body);
  if (!stored) return note({ outcome: "damaged" });
  persist();
  note({ stored, outcome: await importGame(library, stored).catch(() => "unsaved" as const) });
}

/** The text may be a whole chat, with several links, and with line breaks inside them. */
async function receiveAll(text: string): Promise<void> {
  const bodies = text.replace(/\s/g, "").split("#/gather/").slice(1);
  if (bodies.length === 0) note({ outcome: "foreign" });
  for (const body of bodies) await receive(body);
}

async function receivePicture(file: File): Promise<void> {
  try {
    const text = findCode(await decodePhoto(file));
    await (text ? receiveAll(text) : say(t.club.noCode));
  } catch (error) {
    if (!(error instanceof PictureError)) throw error;
    say(t.scan.picture[error.reason]);
  }
}

function Paste() {
  const field = useRef<HTMLInputElement>(null);
  const add = (event: Event) => {
    event.preventDefault();
    const text = field.current!.value;
    field.current!.value = "";
    if (text.trim()) void receiveAll(text);
  };
  return (
    <form class="line name" onSubmit={add}>
      <input ref={field} aria-label={t.club.paste} placeholder={t.club.paste} autocomplete="off" />
      <button>{t.club.add}</button>
    </form>
  );
}

/** `below` is `scan`, or the body of a link that was opened. */
export function Gather({ below }: { below?: string }) {
  const list = useCell(receipts);
  const scanning = below === "scan";
  const link = scanning ? undefined : below;
  useEffect(() => {
    if (link) void receive(link).then(() => leave("gather"));
  }, [link]);
  if (link) return null;
  const dock = (
    <Link to="standings" class="button primary large">
      {t.club.standings}
    </Link>
  );
  return (
    <Screen title={t.club.gather} parent={scanning ? "gather" : ""} dock={dock}>
      {scanning ? (
        <CodeScanner onCode={receiveAll} />
      ) : (
        <div class="card stack">
          <p class="aside">{t.club.gatherAbout}</p>
          <div class="row">
            <button class="accent" onClick={() => go("gather/scan")}>
              {t.club.scan}
            </button>
            <FileButton accept="image/*" onFile={receivePicture}>
              {t.home.photo}
            </FileButton>
          </div>
          <Paste />
        </div>
      )}
      <div class="stack" role="log">
        {list.map(({ outcome, stored }, at) => (
          <div class="item receipt" key={list.length - at}>
            <b
              class={outcome === "added" || outcome === "replaced" ? "gain" : stored ? "" : "loss"}
            >
              {t.club.arrivals[outcome]}
            </b>
            {stored && <GameSummary stored={stored} />}
          </div>
        ))}
      </div>
    </Screen>
  );
}
