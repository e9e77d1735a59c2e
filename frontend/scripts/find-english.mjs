// Fails on English that is written in the code and not in the catalogue.
import { readdir, readFile } from "node:fs/promises";
import { parse } from "@babel/parser";
import { traverseFast } from "@babel/types";

const SOURCE = new URL("../src/", import.meta.url);
// Stands for each `${…}` of a template.
const VALUE = "§";
const TAG = /<(?:[^>"]|"[^"]*")*>/g;
const SPOKEN_ATTRIBUTE = /\b(?:title|alt|placeholder|aria-label|aria-description)=("[^"]*"|\S+)/g;
// A capitalised word, or a word with a space beside it. A lone word in lower case passes as a code.
const PROSE = /\b[A-Z][a-z]+\b|\b[a-z]{2,}[,.:]? [a-z§]|§[,.:]? [a-z]{2}/;

const textOf = (template) => template.quasis.map((part) => part.value.cooked).join(VALUE);

/** Any letter between the tags, or in an attribute that is shown or read aloud. */
function englishInMarkup(markup) {
  const attributes = [...markup.matchAll(SPOKEN_ATTRIBUTE)].map((match) => match[1]);
  return [...markup.split(TAG), ...attributes].filter((text) => /\p{L}/u.test(text));
}

function englishIn(code) {
  const found = [];
  const tags = new Map();
  const tree = parse(code, { sourceType: "module", plugins: ["typescript", "decorators-legacy"] });
  traverseFast(tree, (node) => {
    if (node.type === "TaggedTemplateExpression") tags.set(node.quasi, node.tag.name);
    if (node.type !== "StringLiteral" && node.type !== "TemplateLiteral") return;
    if (tags.get(node) === "css") return;
    const text = node.value ?? textOf(node);
    const texts = tags.has(node) && tags.get(node) !== "literal" ? englishInMarkup(text) : [];
    if (PROSE.test(text) && !tags.has(node)) texts.push(text);
    found.push(...texts.map((words) => [node.loc.start.line, words.trim()]));
  });
  return found;
}

for (const file of await readdir(SOURCE, { recursive: true })) {
  if (!file.endsWith(".ts") || file.includes("languages")) continue;
  for (const [line, words] of englishIn(await readFile(new URL(file, SOURCE), "utf8"))) {
    console.error(`src/${file}:${line}: move "${words}" to src/text/languages/en.ts.`);
    process.exitCode = 1;
  }
}
