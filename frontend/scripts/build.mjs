// Builds the three bundles and the panel's translations. With --check it writes nothing, and fails
// if a committed one differs or if no bundle uses an entry of the catalogue.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";

const FRONTEND = fileURLToPath(new URL("..", import.meta.url));
const INTEGRATION = join(FRONTEND, "../custom_components/home_rhythms");
const LANGUAGES = "src/text/languages";
const ENGLISH = `${LANGUAGES}/en.ts`;
// It uses most entries, so it fetches one translation, where the other bundles hold them all.
const FETCHES = "src/panel.ts";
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

/** Leaves all other entries out of the English catalogue. */
const keepEntries = (keys) => ({
  name: "keep-entries",
  setup(builder) {
    builder.onLoad({ filter: /text[\\/]languages[\\/]/ }, async ({ path }) => ({
      contents: `export default ${JSON.stringify(only(keys, await readCatalogue(path)))}`,
    }));
  },
});

const only = (keys, catalogue) =>
  Object.fromEntries(Object.entries(catalogue).filter(([key]) => keys.includes(key)));

async function readCatalogue(path) {
  const { code } = await transform(await readFile(path, "utf8"), { loader: "ts" });
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
}

async function bundle(source, keys, translations = {}) {
  const { outputFiles } = await build({
    absWorkingDir: FRONTEND,
    entryPoints: [source],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    define: { TRANSLATIONS: JSON.stringify(translations) },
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

async function emit(target, built) {
  const path = join(INTEGRATION, target);
  if (!checking) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, built);
  } else if (built !== (await readFile(path, "utf8").catch(() => null))) {
    fail(`${target} is stale: run \`npm run build\` in frontend/ and commit the result.`);
  }
}

/** Writes a translation beside its bundle. Browsers cache it, so its address follows its content. */
async function emitBeside(bundled, language, catalogue) {
  const [target, json] = [bundled.replace(/js$/, `${language}.json`), JSON.stringify(catalogue)];
  await emit(target, json);
  return `${basename(target)}?v=${createHash("sha256").update(json).digest("hex").slice(0, 12)}`;
}

const translated = (await readdir(join(FRONTEND, LANGUAGES)))
  .map((file) => basename(file, ".ts"))
  .filter((language) => language !== "en")
  .sort();
const allKeys = Object.keys(await readCatalogue(join(FRONTEND, ENGLISH)));
const unused = new Set(allKeys);

for (const [source, target] of Object.entries(BUNDLES)) {
  // Built with an empty catalogue, a bundle holds a key only where its code uses one.
  const code = await bundle(source, []);
  const keys = allKeys.filter((key) => code.includes(`"${key}"`));
  for (const key of keys) unused.delete(key);

  const translations = {};
  for (const language of translated) {
    const kept = only(keys, await readCatalogue(join(FRONTEND, LANGUAGES, `${language}.ts`)));
    translations[language] = source === FETCHES ? await emitBeside(target, language, kept) : kept;
  }
  await emit(target, await bundle(source, keys, translations));
}
if (checking) for (const key of unused) fail(`${ENGLISH}: nothing uses "${key}".`);
