/** The page's side of the worker. It starts on demand, and stops while the page is hidden. */

import { pixels } from "./frames";
import type { Jobs } from "./worker";

type Result<J extends keyof Jobs> = Awaited<ReturnType<Jobs[J]>>;
/** What a job takes after its frame. */
type More<J extends keyof Jobs> =
  Parameters<Jobs[J]> extends [unknown, ...infer Rest] ? Rest : never;

let worker: Worker | null = null;
/** The worker answers in order. */
const waiting: { resolve(result: never): void; reject(error: Error): void }[] = [];

function stop(): void {
  worker?.terminate();
  worker = null;
}

/** After a failure, the next job gets a fresh worker. */
function fail(message: string): void {
  stop();
  for (const { reject } of waiting.splice(0)) reject(new Error(message));
}

/** A photo that is being read is finished first. */
function stopIfHidden(): void {
  if (document.hidden && waiting.length === 0) stop();
}

/** Loads the models ahead of the first picture. */
export function startReader(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "worker");
  worker.onmessage = ({ data }) => {
    if (data.error) return fail(data.error);
    waiting.shift()?.resolve(data.result as never);
    stopIfHidden();
  };
  document.addEventListener("visibilitychange", stopIfHidden);
  return worker;
}

export function runReader<J extends keyof Jobs>(
  job: J,
  picture: HTMLCanvasElement,
  ...more: More<J>
): Promise<Result<J>> {
  const { data, width, height } = pixels(picture);
  startReader().postMessage({ job, more, frame: { data, width, height } }, [data.buffer]);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
