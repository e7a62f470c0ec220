import { BackupError, LARGEST_BACKUP, parseBackup } from "../../storage/backup";
import { resultsCsv } from "../../storage/csv";
import { importBackup } from "../../storage/import";
import { scansZip } from "../../storage/zip";
import { FileButton, Switch } from "../parts/controls";
import { download, downloadBackup } from "../shell/files";
import { confirmThen, say } from "../shell/messages";
import { changeSettings, settings } from "../shell/settings";
import { library, persist, useQuery } from "../shell/store";
import { t } from "../text";

async function importFile(file: File): Promise<void> {
  const { importErrors, imported } = t.settings;
  if (file.size > LARGEST_BACKUP) return say(importErrors.large);
  try {
    const { games, hands, rules, forks } = await importBackup(
      library,
      parseBackup(await file.text()),
    );
    persist();
    say(imported(games, hands, rules) + (forks > 0 ? t.settings.forks(forks) : ""));
  } catch (error) {
    if (!(error instanceof BackupError)) return say(importErrors.store);
    const { reason, place } = error;
    const where = place && [t.settings.sections[place.section], place.item].join(" ").trim();
    say(importErrors[reason] + (where ? ` (${where})` : ""));
  }
}

export async function downloadResults(): Promise<void> {
  download("results", "csv", "text/csv", resultsCsv(await library.list("games")));
}

export function Backups() {
  return (
    <section class="card stack">
      <h2>{t.settings.data}</h2>
      <div class="row">
        <button onClick={downloadBackup}>{t.settings.export}</button>
        <FileButton accept=".json,application/json" onFile={importFile}>
          {t.settings.import}
        </FileButton>
      </div>
      <button onClick={downloadResults}>{t.settings.csv}</button>
    </section>
  );
}

async function downloadScans(): Promise<void> {
  download("scans", "zip", "application/zip", scansZip(await library.list("scans")));
}

async function deleteScans(): Promise<void> {
  for (const { id } of await library.list("scans")) await library.update("scans", id, () => null);
}

export function KeptScans() {
  const count = useQuery(() => library.count("scans"))?.value ?? 0;
  return (
    <section class="card stack">
      <h2>{t.settings.scans}</h2>
      <Switch
        label={t.settings.keepScans}
        on={settings.value.keepScans ?? false}
        onPick={(keepScans) => changeSettings({ keepScans })}
      />
      <p class="aside">{t.settings.keepAbout}</p>
      {count > 0 && (
        <div class="row">
          <button onClick={downloadScans}>{t.settings.exportScans(count)}</button>
          <button onClick={() => confirmThen(t.settings.askDeleteScans, t.delete, deleteScans)}>
            {t.delete}
          </button>
        </div>
      )}
    </section>
  );
}
