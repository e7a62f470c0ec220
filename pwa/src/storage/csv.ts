/** Results for a spreadsheet: one row for each player of each game. */

import { scoresheetOf } from "../games/scoresheet";
import type { StoredGame } from "./records";

const HEADER = "date,game,rules,finished,seat,player,place,score,uma,penalty,result";
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
/** Besides all that does not begin with a letter: `=1+1`, `007`, `-x`, `1/2`. */
const READ_AS_VALUE = new RegExp(
  `^(\\P{L}|(true|false)$|${MONTH}\\W*\\d|(令和|平成|[rhs])\\d+\\D\\d)`,
  "iu",
);

/** An apostrophe keeps a spreadsheet from running a name, or making a number or date of it. */
export function textCell(text: string): string {
  const kept = READ_AS_VALUE.test(text) ? `'${text}` : text;
  // A spreadsheet set to another separator ignores the quotes, and starts a cell in mid-name.
  const guarded = kept.replace(/([;\t\r\n]\s*"*)(?=[=+\-@])/g, "$1'");
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** The local time, as `2026-01-31 19:05`. */
export function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

/** Without the byte order mark, Excel misreads Japanese names. */
export const csvText = (lines: readonly string[]): string => `\uFEFF${lines.join("\r\n")}\r\n`;

export function resultsCsv(games: readonly StoredGame[]): string {
  const oldestFirst = [...games].sort((a, b) => a.created - b.created);
  const rows = oldestFirst.flatMap(({ created, game }, index) => {
    const { standings } = game.result ?? scoresheetOf(game);
    const about = [localTime(created), index + 1, game.rules.preset, game.result ? "yes" : "no"];
    return standings.map(({ place, score, uma, penalty, result }, seat) =>
      [
        ...about,
        seat + 1,
        textCell(game.players[seat].name),
        place,
        score,
        uma,
        penalty,
        result,
      ].join(),
    );
  });
  return csvText([HEADER, ...rows]);
}
