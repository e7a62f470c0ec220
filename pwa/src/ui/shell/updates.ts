/** The service worker: when the app is ready offline, and when a new version waits for consent. */

import { Cell } from "./cell";

export const offlineReady = new Cell(false);
/** What installs the waiting version, if there is one. */
export const update = new Cell<(() => void) | null>(null);

export async function registerServiceWorker(): Promise<void> {
  const workers = navigator.serviceWorker;
  // Missing on plain HTTP; refused where the browser blocks storage. The app then runs online.
  const registration = await workers?.register("sw.js").catch(() => undefined);
  if (!registration) return;
  // Another site on this origin may have cleared our cache, so the worker is asked to refill it.
  const refill = () => workers.ready.then(({ active }) => active?.postMessage({ type: "REFILL" }));
  workers.onmessage = ({ data }) => offlineReady.set(data === true);
  void refill();

  let consented = false;
  let controlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (consented) location.reload();
    // Another tab has taken the update; this one still reloads only when asked to.
    else if (controlled) update.set(() => location.reload());
    controlled = true;
  });

  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    update.set(() => {
      consented = true;
      if (registration.waiting) registration.waiting.postMessage({ type: "SKIP_WAITING" });
      else location.reload();
    });
  };
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();

  // An installed app resumes instead of reloading. Offline, the look fails, which is fine.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    registration.update().catch(() => undefined);
    void refill();
  });
}
