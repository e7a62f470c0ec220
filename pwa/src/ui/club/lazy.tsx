/** The screens for clubs are fetched when one of them is first opened. */

import { useEffect } from "preact/hooks";

import { DeadEnd } from "../parts/Screen";
import { Cell, useCell } from "../shell/cell";
import { t } from "../text";
import type { ClubPageProps } from "./pages";

const pages = new Cell<typeof import("./pages") | "failed" | null>(null);

export function ClubPage(props: ClubPageProps) {
  const loaded = useCell(pages);
  useEffect(() => {
    import("./pages").then(
      (module) => pages.set(module),
      () => pages.set("failed"),
    );
  }, []);
  if (loaded === "failed") return <DeadEnd message={t.loadFailed} />;
  return loaded && <loaded.Page {...props} />;
}
