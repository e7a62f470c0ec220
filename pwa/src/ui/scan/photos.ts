/** Pictures on their way to a draft: from a file, a paste or a drop. They are held in memory only. */

import { useEffect, useRef } from "preact/hooks";

import { decodePhoto, PictureError } from "../../camera/frames";
import { runReader, startReader } from "../../camera/reader";
import { releaseSnapshot, takeSnapshot, type Snapshot } from "../../camera/snapshot";
import type { Subject } from "../../camera/worker";
import { fromReading, type Draft } from "../../drafts/draft";
import type { Reading } from "../../reader/types";
import { canRunNetworks, miscomputesSimd } from "../../runtime/support";
import type { Rules } from "../../scoring";
import { newId } from "../../ids";
import { busy, say } from "../shell/messages";
import { t } from "../text";

export interface Receiver {
  readonly subject: Subject;
  /** Resolves to false if the picture has nothing of use. */
  take(reading: Reading, picture: HTMLCanvasElement): Promise<boolean>;
}

/** `toSorted` is the newest thing that the reader uses. */
export const canScan =
  canRunNetworks() && !miscomputesSimd(navigator.userAgent) && "toSorted" in [];

const KEPT_SNAPSHOTS = 6;
const snapshots = new Map<string, Snapshot>();

export const snapshotOf = (draft: Draft): Snapshot | undefined => snapshots.get(draft.photo ?? "");

/** A receiver that makes a fresh draft of each picture with a hand in it. */
export function asDraft(rules: Rules, use: (draft: Draft) => Promise<unknown>): Receiver {
  const take: Receiver["take"] = async (reading, picture) => {
    if (reading.tiles.length === 0) return false;
    const photo = newId();
    snapshots.set(photo, await takeSnapshot(picture, reading));
    for (const [id, old] of [...snapshots].slice(0, -KEPT_SNAPSHOTS)) {
      releaseSnapshot(old);
      snapshots.delete(id);
    }
    await use({ ...fromReading(reading, rules), photo });
    return true;
  };
  return { subject: "hand", take };
}

/** Reads one still picture, and says so if that comes to nothing. */
export async function readStill(
  source: File | HTMLCanvasElement,
  receive: Receiver,
): Promise<void> {
  if (!canScan) return say(t.home.noSimd);
  busy.set(t.scan.reading);
  try {
    startReader();
    const picture = source instanceof File ? await decodePhoto(source) : source;
    if (!(await receive.take(await runReader("photo", picture, receive.subject), picture)))
      say(t.scan.nothing);
    // Safari counts a canvas against its memory limit until it is emptied.
    picture.width = 0;
  } catch (error) {
    say(error instanceof PictureError ? t.scan.picture[error.reason] : t.scan.failed);
  } finally {
    busy.set(null);
  }
}

/** Takes pictures that are pasted, or dropped anywhere on the page. */
export function usePasteAndDrop(receive: Receiver): void {
  const latest = useRef(receive);
  latest.current = receive;
  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      const file = data?.files[0];
      if (!file) return;
      event.preventDefault();
      void readStill(file, latest.current);
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, []);
}
