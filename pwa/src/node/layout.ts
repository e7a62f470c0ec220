/** Runs a layout network on some sights, so that a test can hold it to the one that is trained. */

import { readFileSync } from "node:fs";

import { layOut } from "../reader/layout/network";
import type { Sight } from "../reader/see/sight";
import type { Fitted } from "../runtime/types";

const request: Fitted & { sights: Sight[] } = JSON.parse(readFileSync(0, "utf8"));
const answers = request.sights.map((sight) =>
  layOut(sight, request).map(({ roles, winning }) => [...roles, winning]),
);
process.stdout.write(JSON.stringify(answers));
