/** Files that the app hands to the player. */

import { appleStandalone } from "../../apple";
import { exportBackup } from "../../storage/backup";
import { localTime } from "../../storage/csv";
import { t } from "../text";
import { confirmThen, say } from "./messages";
import { library } from "./store";

const DOWNLOAD_MS = 60_000;

async function shareFile(file: File, mayAsk = true): Promise<void> {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const { name } = error as Error;
    // The sheet opens only just after a tap, and making the file may have taken longer.
    if (name === "NotAllowedError" && mayAsk) {
      confirmThen(t.settings.fileReady, t.hand.share, () => shareFile(file, false), "primary");
    } else if (name !== "AbortError") say(t.settings.shareFailed);
  }
}

export function download(name: string, extension: string, type: string, content: BlobPart): void {
  const date = localTime(Date.now()).slice(0, 10);
  const file = new File([content], `riichi-${name}-${date}.${extension}`, { type });
  // In an installed iOS app a download saves nothing, but the share sheet can save to Files.
  // A picture is meant for a chat.
  const shared = appleStandalone || type.startsWith("image/");
  if (shared && navigator.canShare?.({ files: [file] })) return void shareFile(file);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

export async function downloadBackup(): Promise<void> {
  download("backup", "json", "application/json", await exportBackup(library));
}
