import { useEffect, useRef, useState } from "preact/hooks";

import { grabFrame } from "../../camera/frames";
import { hasTorch, setTorch } from "../../camera/stream";
import type { Indicators } from "../../drafts/draft";
import { IconButton } from "../parts/Icon";
import { Screen } from "../parts/Screen";
import { useWakeLock } from "../shell/awake";
import { t } from "../text";
import { Overlay } from "./Overlay";
import { readStill, usePasteAndDrop, type Receiver } from "./photos";
import { useLiveReading, type Live } from "./useLiveReading";
import { PhotoButton, TypeButton } from "./WaysIn";

const BUZZ_MS = 40;

interface ScannerProps {
  target: "hand" | Indicators;
  parent: string;
  receive: Receiver;
  onType(): void;
}

function advice(live: Live, target: ScannerProps["target"]): string {
  if (live.is === "starting") return t.scan.starting;
  if (live.is === "failed") {
    return live.problem === "reader" ? t.scan.failed : t.scan.camera[live.problem];
  }
  return target === "hand" ? t.scan.hints[live.reading.hints[0] ?? "steady"] : t.scan.indicators;
}

function Torch() {
  const [on, setOn] = useState(false);
  const toggle = async () => setOn(await setTorch(!on));
  return <IconButton icon="torch" label={t.scan.torch} pressed={on} onClick={toggle} />;
}

/** Advice that changed with every frame could not be read. */
function useCalm(text: string, urgent: boolean): string {
  const CALM_MS = 600;
  const [shown, setShown] = useState(text);
  const latest = useRef(text);
  latest.current = text;
  useEffect(() => {
    const timer = setInterval(() => setShown(latest.current), CALM_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => setShown(text), [urgent]);
  return urgent ? text : shown;
}

export function Scanner({ target, parent, receive, onType }: ScannerProps) {
  const video = useRef<HTMLVideoElement>(null);
  const [live, retry] = useLiveReading(video, receive.subject, async (reading, picture) => {
    if (!reading.sure) return false;
    navigator.vibrate?.(BUZZ_MS);
    return receive.take(reading, picture);
  });
  const failed = live.is === "failed";
  const hint = useCalm(advice(live, target), live.is !== "seeing");
  useWakeLock(!failed);
  usePasteAndDrop(receive);

  const shoot = () => {
    const picture = document.createElement("canvas");
    if (grabFrame(video.current!, picture)) void readStill(picture, receive);
  };
  const dock = (
    <div class="ways">
      <PhotoButton receive={receive} />
      {!failed && (
        <button
          class="shutter"
          aria-label={t.scan.shutter}
          disabled={live.is !== "seeing"}
          onClick={shoot}
        />
      )}
      <TypeButton onClick={onType} />
    </div>
  );
  return (
    <Screen
      class={failed ? "scanner failed" : "scanner"}
      title={target === "hand" ? t.scan.title : t.scan[target]}
      parent={parent}
      actions={live.is === "seeing" && hasTorch() && <Torch />}
      dock={dock}
    >
      <video ref={video} autoplay playsInline muted aria-hidden="true" />
      {live.is === "seeing" && <Overlay reading={live.reading} size={live.size} />}
      <p class="hint" role="status">
        {hint}
      </p>
      {failed && (
        <button class="retry" onClick={retry}>
          {t.scan.retry}
        </button>
      )}
    </Screen>
  );
}
