import { appleStandalone } from "../../apple";
import { IconButton } from "../parts/Icon";
import { Cell, useCell } from "../shell/cell";
import { downloadBackup } from "../shell/files";
import { changeSettings, settings } from "../shell/settings";
import { t } from "../text";

const installPrompt = new Cell<{ prompt(): Promise<unknown> } | null>(null);
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt.set(event as never);
});
addEventListener("appinstalled", () => installPrompt.set(null));

/** Apple's browsers never offer to install. */
const inIosBrowser = appleStandalone === false && navigator.maxTouchPoints > 0;

export function InstallHint({ hasData }: { hasData: boolean }) {
  const offer = useCell(installPrompt);
  if (settings.value.installHintSeen || !(offer || inIosBrowser)) return null;
  const install = () => offer?.prompt().finally(() => installPrompt.set(null));
  return (
    <section class="card stack">
      <div class="heading">
        <h2>{t.install.title}</h2>
        <IconButton
          icon="close"
          label={t.close}
          onClick={() => changeSettings({ installHintSeen: true })}
        />
      </div>
      <p>
        {inIosBrowser && t.install.ios} {t.install.about}
      </p>
      {offer && <button onClick={install}>{t.install.button}</button>}
      {inIosBrowser && hasData && (
        <>
          <p>{t.install.iosData}</p>
          <button onClick={downloadBackup}>{t.settings.export}</button>
        </>
      )}
    </section>
  );
}
