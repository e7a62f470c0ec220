/** The parts of `mjbuild bench` that a player meets: tables, a shaking camera, a photo, a start. */

import { decodePhoto, grabFrame, pixels } from "../camera/frames";
import { openCamera } from "../camera/stream";
import { LiveReader, readPhoto, type Reading } from "../reader";
import { loadRuntime } from "../runtime/compiled";
import { timeStages } from "../runtime/stages";
import type { Frame, Read, Runtime } from "../runtime/types";

const CAMERA_FRAMES = 20;

export const fetchFile = async (name: string) => new File([await (await fetch(name)).blob()], name);
export const decode = async (file: File): Promise<Frame> => pixels(await decodePhoto(file));

/** Only the page's first call is cold: after it, the browser has compiled the code. */
export async function timeColdStart(read: Read, frame: Frame) {
  const start = performance.now();
  const runtime = await loadRuntime(read);
  const loaded = performance.now();
  await new LiveReader(runtime).read(frame);
  const end = performance.now();
  return { runtime, cold: { load: loaded - start, read: end - loaded, total: end - start } };
}

export async function timePhoto(runtime: Runtime, file: File) {
  const start = performance.now();
  const frame = await decode(file);
  const decoded = performance.now();
  await readPhoto(runtime, frame);
  const end = performance.now();
  return { decode: decoded - start, read: end - decoded, total: end - start };
}

/** A frame of each clip, by a new reader each time. */
export function timeFirstFrames(runtime: Runtime, clips: readonly Frame[][]) {
  let next = 0;
  return timeStages(runtime, (on) => new LiveReader(on).read(clips[next++][0]), clips.length);
}

/** Each clip is a loop with a reader of its own. A call of the result plays all of them once. */
export function tracker(runtime: Runtime, clips: readonly Frame[][]) {
  // The readers outlive a timing, so they reach whichever runtime is being timed through this one.
  const current = { ...runtime };
  const readers = clips.map(() => new LiveReader(current));
  const frames = clips.flatMap((clip, index) => clip.map((frame) => ({ frame, index })));
  return async () => {
    const readings: Reading[] = [];
    let next = 0;
    async function readNext(timed: Runtime) {
      const { frame, index } = frames[next++];
      Object.assign(current, timed);
      readings[index] = await readers[index].read(frame);
    }
    const { milliseconds } = await timeStages(runtime, readNext, frames.length);
    return { milliseconds, readings };
  };
}

/** From the video to pixels, as the app does it, for each of the camera's first frames. */
export async function timeReadback(): Promise<number[]> {
  const stream = await openCamera();
  const [video, canvas] = [document.createElement("video"), document.createElement("canvas")];
  document.body.append(Object.assign(video, { srcObject: stream, muted: true }));
  await video.play();
  const times = [];
  while (times.length < CAMERA_FRAMES) {
    await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    const start = performance.now();
    if (!grabFrame(video, canvas)) continue;
    pixels(canvas);
    times.push(performance.now() - start);
  }
  for (const track of stream.getTracks()) track.stop();
  return times;
}
