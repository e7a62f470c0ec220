/**
 * The service worker. It caches the whole site while it installs, so a download that is cut off
 * leaves the running version as it was, and it takes over only when a page asks it to.
 */

interface SiteFile {
  readonly url: string;
  /** Null where the name holds a hash of the content. */
  readonly revision: string | null;
  readonly integrity?: string;
}

interface WorkerEvent extends MessageEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  /** The build writes the list of files here. */
  readonly __WB_MANIFEST: SiteFile[];
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** The name holds our folder, so other sites on this origin keep their caches. */
const openCache = () => caches.open(`mjbuild-precache-v2-${scope}`);

/** By address. Two versions share the cache, each file under a key that holds its revision. */
const FILES = new Map(
  self.__WB_MANIFEST.map(({ url, revision, integrity }) => {
    const { href } = new URL(url, scope);
    return [href, { key: revision ? `${href}?revision=${revision}` : href, integrity }];
  }),
);

async function fillCache(): Promise<void> {
  const cache = await openCache();
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = [...FILES].filter(([, { key }]) => !held.has(key));
  await Promise.all(
    missing.map(async ([url, { key, integrity }]) => {
      // A name that holds a hash cannot be stale in the browser's own cache.
      const response = await fetch(url, { integrity, cache: key === url ? "default" : "reload" });
      if (!response.ok) throw new Error(`${url}: ${response.status}`);
      // A copy, since a response that was redirected may not answer a navigation.
      await cache.put(key, new Response(await response.blob(), response));
    }),
  );
}

async function dropOtherVersions(): Promise<void> {
  const cache = await openCache();
  const ours = new Set([...FILES.values()].map(({ key }) => key));
  for (const request of await cache.keys()) if (!ours.has(request.url)) await cache.delete(request);
}

self.addEventListener("install", (event) => event.waitUntil(fillCache()));

self.addEventListener("activate", (event) =>
  event.waitUntil(dropOtherVersions().then(() => self.clients.claim())),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  // Chat apps add parameters to a shared link; it must still open offline.
  const address = request.url.split(/[?#]/)[0];
  const file = FILES.get(address === scope ? `${scope}index.html` : address);
  if (!file || request.method !== "GET") return;
  const cached = openCache().then((cache) => cache.match(file.key));
  event.respondWith(cached.catch(() => undefined).then((found) => found ?? fetch(request)));
});

self.addEventListener("message", (event) => {
  if (event.data?.type === "SKIP_WAITING") void self.skipWaiting();
  if (event.data?.type !== "REFILL") return;
  const answer = (whole: boolean) => () => event.source?.postMessage(whole);
  event.waitUntil(fillCache().then(answer(true), answer(false)));
});

export {};
