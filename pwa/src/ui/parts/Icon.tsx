/** Line icons on a 24-unit grid. */

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  check: "M5 13l4 4L19 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  scan: "M3 8V5a2 2 0 0 1 2-2h3M16 3h3a2 2 0 0 1 2 2v3M21 16v3a2 2 0 0 1-2 2h-3M8 21H5a2 2 0 0 1-2-2v-3M9 8h6v8H9z",
  photo: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.01",
  tiles: "M3 6h7v12H3zM14 6h7v12h-7zM6.5 12h.01M17.5 10h.01M17.5 14h.01",
  torch: "M13 3L5 14h6l-1 7 8-11h-6z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 .01 0M8 14a3 3 0 1 0 .01 0",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  table: "M8 8h8v8H8zM9 3h6M9 21h6M3 9v6M21 9v6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton({ icon, label, pressed, ...button }: IconButtonProps) {
  return (
    <button class="icon-button" aria-label={label} title={label} aria-pressed={pressed} {...button}>
      <Icon name={icon} />
    </button>
  );
}
