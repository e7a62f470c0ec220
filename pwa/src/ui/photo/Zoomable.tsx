import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { centre, type Box } from "../../camera/geometry";
import { IconButton } from "../parts/Icon";
import { t } from "../text";

const STEP = 1.6;
/** In screen pixels to one of the picture. */
const CLOSEST = 6;

interface ZoomableProps {
  width: number;
  height: number;
  /** The part that is in view at first. */
  start: Box;
  children: ComponentChildren;
}

type Spot = Pick<Touch, "clientX" | "clientY">;

/** The browser scrolls it. Two fingers, the wheel with Ctrl, or two buttons zoom it. */
export function Zoomable({ width, height, start, children }: ZoomableProps) {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const spread = useRef(0);

  const middle = (): Spot => {
    const { x, y, width, height } = frame.current!.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  };
  /** Shows the picture's point (x, y) at `spot`. */
  const show = (wanted: number, x: number, y: number, { clientX, clientY }: Spot) => {
    const { clientWidth, clientHeight } = frame.current!;
    const whole = Math.min(clientWidth / width, clientHeight / height);
    const scale = Math.max(whole, Math.min(wanted, CLOSEST));
    Object.assign(content.current!.style, {
      width: `${width * scale}px`,
      height: `${height * scale}px`,
    });
    const { left, top } = content.current!.getBoundingClientRect();
    frame.current!.scrollBy(left + x * scale - clientX, top + y * scale - clientY);
  };
  const zoom = (factor: number, spot = middle()) => {
    const box = content.current!.getBoundingClientRect();
    const scale = box.width / width;
    show(scale * factor, (spot.clientX - box.x) / scale, (spot.clientY - box.y) / scale, spot);
  };
  useLayoutEffect(() => {
    const { clientWidth, clientHeight } = frame.current!;
    show(Math.min(clientWidth / start[2], clientHeight / start[3]), ...centre(start), middle());
  }, []);

  const pinch = (event: TouchEvent) => {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    const [a, b] = event.touches;
    const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const between = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    if (event.type === "touchmove") zoom(now / spread.current, between);
    spread.current = now;
  };
  const wheel = (event: WheelEvent) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(STEP ** (-event.deltaY / 100), event);
  };
  return (
    <div class="zoomable">
      <div ref={frame} class="frame" onTouchStart={pinch} onTouchMove={pinch} onWheel={wheel}>
        <div ref={content}>{children}</div>
      </div>
      <div class="zoom" data-repeats>
        <IconButton icon="minus" label={t.photo.zoomOut} onClick={() => zoom(1 / STEP)} />
        <IconButton icon="plus" label={t.photo.zoomIn} onClick={() => zoom(STEP)} />
      </div>
    </div>
  );
}
