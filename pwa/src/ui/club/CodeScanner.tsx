import { useEffect, useRef, useState } from "preact/hooks";

import { readCode } from "../../camera/codes";
import { grabFrame } from "../../camera/frames";
import { cameraProblem, openCamera, pauseCamera } from "../../camera/stream";
import { useVisible } from "../shell/awake";
import { t } from "../text";

const PAUSE_MS = 100;

/** It stays on, for one table after another. A code counts once while it is held in view. */
export function CodeScanner({ onCode }: { onCode(text: string): Promise<void> }) {
  const video = useRef<HTMLVideoElement>(null);
  const [problem, setProblem] = useState("");
  const visible = useVisible();
  useEffect(() => {
    if (!visible) return;
    const element = video.current!;
    let running = true;
    async function run(): Promise<void> {
      setProblem("");
      const stream = await openCamera();
      element.srcObject = stream;
      element.play().catch(() => undefined);
      const picture = document.createElement("canvas");
      let last = "";
      for (let frame = 0; running; frame++) {
        if (!stream.active) return setProblem(t.scan.camera.ended);
        const text = grabFrame(element, picture) && readCode(picture, frame, true);
        if (text && text !== last) await onCode((last = text));
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    }
    run().catch((error) => {
      setProblem(cameraProblem(error) === "denied" ? t.scan.camera.denied : t.club.noCamera);
    });
    return () => {
      running = false;
      pauseCamera();
    };
  }, [visible]);
  return (
    <>
      <video ref={video} class="code-finder" hidden={Boolean(problem)} muted playsInline />
      <p class={problem ? "card" : "aside"} role="status">
        {problem || t.club.point}
      </p>
    </>
  );
}
