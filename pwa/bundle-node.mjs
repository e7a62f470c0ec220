// Bundles src/node/<entry>.ts for builder/mjbuild/node/process.py. Prints the code and the hash of each input.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import process from "node:process";
import { stripVTControlCharacters } from "node:util";
import { build } from "rolldown";

const [root, entry] = process.argv.slice(2);
const inputs = {};

function loadAndRecord(path) {
  const content = readFileSync(path);
  inputs[relative(root, path)] = createHash("sha256").update(content).digest("hex");
  return content.toString();
}

try {
  loadAndRecord(join(root, "pwa", "bundle-node.mjs"));
  const { output } = await build({
    cwd: root,
    input: join(root, "pwa", "src", "node", `${entry}.ts`),
    platform: "node",
    // Packages stay where npm put them, beside the wasm files that they load.
    external: (id) => !id.startsWith(".") && !isAbsolute(id),
    plugins: [{ name: "record-inputs", load: { filter: { id: /^[^\0]/ }, handler: loadAndRecord } }],
    output: { format: "esm", codeSplitting: false },
    write: false,
  });
  process.stdout.write(JSON.stringify({ code: output[0].code, inputs }));
} catch (error) {
  process.stderr.write(stripVTControlCharacters(error.message));
  process.exitCode = 1;
}
