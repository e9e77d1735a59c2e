// Builds the three bundles. With --check it writes nothing, and fails if a committed one differs.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const HERE = dirname(fileURLToPath(import.meta.url));
const INTEGRATION = join(HERE, "../custom_components/home_rhythms");
const BUNDLES = {
  "src/panel.ts": "www/panel.js",
  "src/card.ts": "www/card.js",
  "src/report.ts": "engine/report/report.js",
};
const BANNER =
  "/*! Built from frontend/ by `npm run build`. " +
  "Includes Lit (BSD-3-Clause) and Material Design Icons (Apache-2.0). */";

// esbuild leaves template literals alone, and every page of Home Assistant loads the card.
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

for (const [source, target] of Object.entries(BUNDLES)) {
  const { outputFiles } = await build({
    absWorkingDir: HERE,
    entryPoints: [source],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    banner: { js: BANNER },
    plugins: [minifyStyles],
    write: false,
  });
  const path = join(INTEGRATION, target);
  const built = outputFiles[0].text;
  if (!process.argv.includes("--check")) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, built);
  } else if (built !== (await readFile(path, "utf8").catch(() => null))) {
    console.error(`${target} is stale: run \`npm run build\` in frontend/ and commit the result.`);
    process.exitCode = 1;
  }
}
