/** Runs the camera through the reader for as long as the page is visible. */

import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { grabFrame } from "../../camera/frames";
import { runReader, startReader } from "../../camera/reader";
import { cameraProblem, openCamera, pauseCamera, type CameraProblem } from "../../camera/stream";
import type { Subject } from "../../camera/worker";
import type { Reading } from "../../reader/types";
import { useVisible } from "../shell/awake";
import { busy } from "../shell/messages";

export type Live =
  | { readonly is: "starting" }
  | { readonly is: "failed"; readonly problem: CameraProblem | "reader" }
  | { readonly is: "seeing"; readonly reading: Reading; readonly size: string };

/** How long to wait for a frame before looking again whether the page still wants one. */
const SLOW_FRAME_MS = 100;

/** The reader pools evidence, so one camera frame must not be counted twice. */
function newFrames(video: HTMLVideoElement): () => Promise<boolean> {
  let [arrived, asked] = [true, false];
  let wake = () => {};
  return async () => {
    if (!asked && video.requestVideoFrameCallback) {
      asked = true;
      video.requestVideoFrameCallback(() => {
        [arrived, asked] = [true, false];
        wake();
      });
    }
    await new Promise<void>((resolve) => setTimeout((wake = resolve), SLOW_FRAME_MS));
    // Firefox before 132 does not announce frames, so there each wait is taken to bring one.
    const isNew = arrived || !video.requestVideoFrameCallback;
    arrived = false;
    return isNew;
  };
}

/** `onReading` resolves to true once it has what it wanted. */
export function useLiveReading(
  video: RefObject<HTMLVideoElement | null>,
  subject: Subject,
  onReading: (reading: Reading, picture: HTMLCanvasElement) => Promise<boolean>,
): [live: Live, retry: () => void] {
  const [live, setLive] = useState<Live>({ is: "starting" });
  const latest = useRef(onReading);
  latest.current = onReading;
  const [tries, setTries] = useState(0);
  const visible = useVisible();

  useEffect(() => {
    if (!visible) return;
    const element = video.current!;
    let running = true;
    let track: MediaStreamTrack | undefined;
    // Unplugged, taken by another app, or its permission withdrawn.
    const ended = () => {
      running = false;
      setLive({ is: "failed", problem: "ended" });
    };

    async function readFrames(): Promise<void> {
      const picture = document.createElement("canvas");
      const nextFrame = newFrames(element);
      let lastSize = "";
      while (running) {
        if (!(await nextFrame())) continue;
        if (!running || busy.value || !grabFrame(element, picture)) continue;
        const size = `${picture.width} ${picture.height}`;
        const reading = await runReader(size === lastSize ? "live" : "restart", picture, subject);
        lastSize = size;
        if (!running || busy.value) continue;
        setLive({ is: "seeing", reading, size });
        if (await latest.current(reading, picture)) return;
      }
    }

    async function run(): Promise<void> {
      setLive({ is: "starting" });
      startReader();
      try {
        const stream = await openCamera();
        if (!running) return;
        element.srcObject = stream;
        [track] = stream.getVideoTracks();
        track.addEventListener("ended", ended);
      } catch (error) {
        return setLive({ is: "failed", problem: cameraProblem(error) });
      }
      // `autoplay` alone does not restart a video that iOS paused in the background.
      element.play().catch(() => undefined);
      await readFrames().catch(() => setLive({ is: "failed", problem: "reader" }));
    }

    void run();
    return () => {
      running = false;
      track?.removeEventListener("ended", ended);
      pauseCamera();
    };
  }, [visible, tries]);

  return [live, () => setTries(tries + 1)];
}
