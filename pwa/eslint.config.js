import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** Each folder may import those before it, and none after it. */
const LAYERS = "scoring table runtime reader drafts games storage club camera ui art node".split(" ");
const READER_LAYERS = ["see", "layout", "decide", "live"];
/** The reader's files that all its folders share. */
const READER_BASE = "{geometry,numbers,types}.ts";

const after = (layers, layer) => layers.slice(layers.indexOf(layer) + 1);

function forbid(files, folders, up = "(\\.\\./)+") {
  const regex = `^${up}(${folders.join("|")})(/|$)`;
  const message = "Imports run one way: see the layers in eslint.config.js.";
  const rules = { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] };
  return { files: [files], rules };
}

const aboveReader = after(LAYERS, "reader");
const layers = [
  ...LAYERS.slice(0, -1).map((layer) => forbid(`src/${layer}/**`, after(LAYERS, layer))),
  forbid(`src/reader/${READER_BASE}`, [...READER_LAYERS, ...aboveReader], "\\.\\.?/"),
  ...READER_LAYERS.map((layer) =>
    forbid(`src/reader/${layer}/**`, [...after(READER_LAYERS, layer), ...aboveReader]),
  ),
];

export default defineConfig(js.configs.recommended, typescript.configs.recommended, layers, {
  rules: {
    eqeqeq: ["error", "always", { null: "ignore" }],
    // As in tsc, a leading underscore marks a name as unused on purpose.
    "@typescript-eslint/no-unused-vars": [
      "error",
      { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true },
    ],
  },
});
