/** Bundles the app. `mjbuild dist` sets MJBUILD_PUBLIC, MJBUILD_RUNTIME and MJBUILD_SITE. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

import { ICONS } from "./src/art/icons.ts";
import { pictures } from "./src/art/plugin.ts";
import { DEFAULT_SITE, type Site } from "./src/site.ts";

const site: Site = { ...DEFAULT_SITE, ...JSON.parse(process.env.MJBUILD_SITE ?? "{}") };
const runtime = process.env.MJBUILD_RUNTIME ?? "compiled";

/** Our own origin only. `blob:` is for the player's photo, which has no other address. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Fills the `{{key}}` places of index.html. */
function page(values: Record<string, string>): Plugin {
  return {
    name: "page",
    transformIndexHtml: (html) =>
      html.replace(/{{(\w+)}}/g, (_, key: string) => escapeHtml(values[key])),
  };
}

let outDir = "";

/**
 * A host that is half-way through an upload serves old files under a new service worker; with
 * these hashes such an update fails as a whole. Some hosts rewrite HTML, so that is left out.
 */
function withIntegrity<T extends { url: string }>(entries: T[]) {
  const manifest = entries.map((entry) => {
    if (entry.url.endsWith(".html")) return entry;
    const hash = createHash("sha256").update(readFileSync(resolve(outDir, entry.url)));
    return { ...entry, integrity: `sha256-${hash.digest("base64")}` };
  });
  return { manifest };
}

export default defineConfig({
  base: "./",
  publicDir: process.env.MJBUILD_PUBLIC ?? false,
  define: { SITE: JSON.stringify({ ...site, icon: undefined }) },
  resolve: {
    alias: { "#runtime": fileURLToPath(new URL(`src/runtime/${runtime}.ts`, import.meta.url)) },
  },
  // Older than the 16.5 that scanning needs, so that such a phone still gets manual entry.
  build: { target: ["safari15", "chrome90", "firefox100"], modulePreload: false },
  worker: { format: "es" },
  plugins: [
    {
      name: "out-dir",
      configResolved: ({ root, build }) => void (outDir = resolve(root, build.outDir)),
    },
    pictures(site),
    page({
      name: site.name,
      short_name: site.short_name,
      theme_colour: site.theme_colour,
      language: site.language ?? "en",
      policy: POLICY,
    }),
    VitePWA({
      strategies: "injectManifest",
      srcDir: "src",
      filename: "sw.ts",
      injectRegister: false,
      includeManifestIcons: false,
      injectManifest: {
        globPatterns: ["**/*"],
        globIgnores: ["manifest.webmanifest"],
        // onnxruntime's wasm file is far above Workbox's default.
        maximumFileSizeToCacheInBytes: 64 << 20,
        manifestTransforms: [withIntegrity],
        rollupFormat: "iife",
      },
      manifest: {
        name: site.name,
        short_name: site.short_name,
        description: "Scores a riichi mahjong hand from the camera, offline.",
        lang: site.language ?? "en",
        display: "standalone",
        theme_color: site.theme_colour,
        background_color: site.background_colour,
        icons: ICONS.filter(({ purpose }) => purpose !== "apple").map((icon) => ({
          src: icon.file,
          sizes: `${icon.size}x${icon.size}`,
          type: "image/png",
          purpose: icon.purpose,
        })),
      },
    }),
  ],
});
