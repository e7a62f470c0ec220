/** The one camera stream. iOS asks for permission again for each new one, so there it is kept. */

import { appleStandalone } from "../apple";

export type CameraProblem = "denied" | "missing" | "insecure" | "busy" | "ended";

const WANTED: MediaStreamConstraints = {
  video: { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 } },
};
/**
 * Longer than most deals; after that an unused camera is not worth its battery. Other browsers
 * remember the permission, and Chromium leaves the camera on while a track is only disabled.
 */
const KEEP_PAUSED_MS = appleStandalone === undefined ? 0 : 10 * 60_000;

let opening: Promise<MediaStream> | null = null;
let track: MediaStreamTrack | null = null;
let wanted = false;
let idle: ReturnType<typeof setTimeout> | undefined;

export function cameraProblem(error: unknown): CameraProblem {
  if (!isSecureContext) return "insecure";
  const { name } = error as Error;
  if (name === "NotAllowedError" || name === "SecurityError") return "denied";
  return name === "NotReadableError" || name === "AbortError" ? "busy" : "missing";
}

export async function openCamera(): Promise<MediaStream> {
  wanted = true;
  clearTimeout(idle);
  if (track?.readyState === "ended") stopCamera();
  try {
    const stream = await (opening ??= navigator.mediaDevices.getUserMedia(WANTED));
    [track] = stream.getVideoTracks();
    // The player may have left while the browser was asking.
    track.enabled = true;
    if (!wanted) pauseCamera();
    if (document.hidden) stopCamera();
    return stream;
  } catch (error) {
    opening = null;
    throw error;
  }
}

/** No more pictures are taken, but the permission lives on. */
export function pauseCamera(): void {
  wanted = false;
  void setTorch(false);
  if (track) track.enabled = false;
  clearTimeout(idle);
  idle = setTimeout(stopCamera, KEEP_PAUSED_MS);
}

export function stopCamera(): void {
  if (!track) return;
  track.stop();
  track = opening = null;
}

export function hasTorch(): boolean {
  return Boolean((track?.getCapabilities?.() as { torch?: boolean } | undefined)?.torch);
}

/** Resolves to whether the torch is now on. */
export async function setTorch(on: boolean): Promise<boolean> {
  if (!track || !hasTorch()) return false;
  return track.applyConstraints({ advanced: [{ torch: on } as MediaTrackConstraintSet] }).then(
    () => on,
    () => false,
  );
}

document.addEventListener("visibilitychange", () => document.hidden && stopCamera());
