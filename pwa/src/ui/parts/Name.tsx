/** Fewer shared letters than this are still visible in the narrowest place. */
const SHARED_LETTERS = 3;

/** A name cut where it starts to differ from the most similar one: `Player ` and `2`. */
export function splitName(names: readonly string[], player: number): [string, string] {
  const letters = [...names[player]];
  const sharedWith = (other: string) => {
    const theirs = [...other];
    return other === names[player] ? 0 : [...letters, "\0"].findIndex((l, at) => l !== theirs[at]);
  };
  const shared = Math.max(...names.map(sharedWith));
  const cut = shared < SHARED_LETTERS ? letters.length : shared;
  return [letters.slice(0, cut).join(""), letters.slice(cut).join("")];
}

/** Where there is no room, it gives up first the letters that it shares with another name. */
export function Name({ names, player }: { names: readonly string[]; player: number }) {
  const [start, rest] = splitName(names, player);
  return (
    <bdi class="short-name">
      <span>{start}</span>
      {rest && <span>{rest}</span>}
    </bdi>
  );
}
