// Builds the three bundles. With --check it writes nothing, and fails if a committed one differs
// or if no bundle uses an entry of the catalogue.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";

const FRONTEND = fileURLToPath(new URL("..", import.meta.url));
const INTEGRATION = join(FRONTEND, "../custom_components/home_rhythms");
const ENGLISH = "src/text/languages/en.ts";
const BUNDLES = {
  "src/panel.ts": "www/panel.js",
  "src/card.ts": "www/card.js",
  "src/report.ts": "engine/report/report.js",
};
const BANNER =
  "/*! Built from frontend/ by `npm run build`. " +
  "Includes Lit (BSD-3-Clause) and Material Design Icons (Apache-2.0). */";

// Every page of Home Assistant loads the card, so these two plugins keep the bundles small.

/** esbuild leaves template literals alone. */
const minifyStyles = {
  name: "minify-styles",
  setup(builder) {
    builder.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      loader: "ts",
      contents: (await readFile(path, "utf8")).replace(
        /\bcss`([^`]*)`/g,
        (_, styles) => `css\`${styles.replace(/\/\*.*?\*\//gs, "").replace(/\s+/g, " ")}\``,
      ),
    }));
  },
};

/** Leaves all other entries out of each language's catalogue. */
const keepEntries = (keys) => ({
  name: "keep-entries",
  setup(builder) {
    builder.onLoad({ filter: /text[\\/]languages[\\/]/ }, async ({ path }) => {
      const entries = Object.entries(await readCatalogue(path));
      const kept = Object.fromEntries(entries.filter(([key]) => keys.includes(key)));
      return { contents: `export default ${JSON.stringify(kept)}` };
    });
  },
});

async function readCatalogue(path) {
  const { code } = await transform(await readFile(path, "utf8"), { loader: "ts" });
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
}

async function bundle(source, keys) {
  const { outputFiles } = await build({
    absWorkingDir: FRONTEND,
    entryPoints: [source],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    banner: { js: BANNER },
    plugins: [keepEntries(keys), minifyStyles],
    write: false,
  });
  return outputFiles[0].text;
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const checking = process.argv.includes("--check");
const allKeys = Object.keys(await readCatalogue(join(FRONTEND, ENGLISH)));
const unused = new Set(allKeys);

for (const [source, target] of Object.entries(BUNDLES)) {
  // Built with an empty catalogue, a bundle holds a key only where its code uses one.
  const code = await bundle(source, []);
  const keys = allKeys.filter((key) => code.includes(`"${key}"`));
  for (const key of keys) unused.delete(key);

  const built = await bundle(source, keys);
  const path = join(INTEGRATION, target);
  if (!checking) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, built);
  } else if (built !== (await readFile(path, "utf8").catch(() => null))) {
    fail(`${target} is stale: run \`npm run build\` in frontend/ and commit the result.`);
  }
}
if (checking) for (const key of unused) fail(`${ENGLISH}: nothing uses "${key}".`);
