import { useEffect, useState } from "preact/hooks";

import { IconButton } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import { t } from "../text";
import { useCell } from "./cell";
import { downloadBackup } from "./files";
import { busy, confirmation, toast } from "./messages";
import { path } from "./router";
import { library, useQuery } from "./store";
import { update } from "./updates";

function StoreNotice() {
  const problem = useQuery(async () => library.problem)?.value;
  if (!problem) return null;
  return (
    <div class="notice danger" role="alert">
      <p>{t.notices[problem]}</p>
      <button onClick={downloadBackup}>{t.settings.export}</button>
    </div>
  );
}

function UpdateNotice() {
  const install = useCell(update);
  const [putOff, setPutOff] = useState(false);
  if (!install || putOff) return null;
  return (
    <div class="notice" role="status">
      <p>{t.notices.update}</p>
      <button onClick={() => setPutOff(true)}>{t.notices.later}</button>
      <button onClick={install}>{t.notices.reload}</button>
    </div>
  );
}

function Confirmation() {
  const asked = useCell(confirmation);
  const close = () => confirmation.set(null);
  useEffect(() => path.watch(close), []);
  if (!asked) return null;
  const agree = () => {
    close();
    asked.act();
  };
  return (
    <Sheet title={asked.question} onClose={close}>
      <div class="row">
        <button onClick={close}>{t.cancel}</button>
        <button class={asked.look} onClick={agree}>
          {asked.yes}
        </button>
      </div>
    </Sheet>
  );
}

export function Notices() {
  const message = useCell(toast);
  const waiting = useCell(busy);
  return (
    <aside aria-label={t.notices.label}>
      <StoreNotice />
      <UpdateNotice />
      <div role="status">
        {waiting && (
          <div class="busy">
            <p>{waiting}</p>
          </div>
        )}
        {message && (
          <div class="notice toast">
            <p>{message}</p>
            <IconButton icon="close" label={t.close} onClick={() => toast.set(null)} />
          </div>
        )}
      </div>
      <Confirmation />
    </aside>
  );
}
