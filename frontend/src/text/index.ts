/**
 * Looks up the catalogue's entries and fills them in.
 *
 * Write each key as a whole literal: a bundle holds only the entries whose keys appear in its code.
 */
import { number } from "./format";
import en from "./languages/en";
import { viewer, type English } from "./viewer";

/** The key of a table of codes. */
export type Table = Extract<keyof English, `label.${string}`>;
/** The key of a sentence or a label. */
export type Key = Exclude<keyof English, Table>;
/** A code that the server uses, with its label. */
export type Choice = readonly [value: string, label: string];

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;
/** The arguments after a key: a value for each placeholder, and a `count` for a plural. */
type Values<K extends Key, Value> = English[K] extends { other: infer Text }
  ? [Record<Placeholders<Text>, Value> & { count: number }]
  : [Placeholders<English[K]>] extends [never]
    ? []
    : [Record<Placeholders<English[K]>, Value>];

/** An entry as text. Numbers are formatted, and any other value is inserted as it is. */
export function say<K extends Key>(key: K, ...values: Values<K, string | number>): string {
  return fill(key, values[0]).join("");
}

function fill(key: Key, values: Record<string, unknown> = {}): unknown[] {
  const entry: string | Record<string, string> = viewer.catalogue[key] ?? en[key];
  const text = typeof entry === "string" ? entry : pluralForm(entry, values.count as number);
  // The split leaves the placeholders' names at the odd indexes.
  return text.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 ? values[part] : part;
    return typeof value === "number" ? number(value) : value;
  });
}

const pluralForm = (forms: Record<string, string>, count: number) =>
  forms[new Intl.PluralRules(viewer.locale).select(count)] ?? forms.other!;

/** Every code of a table with its label, in the catalogue's order. */
export const choices = (table: Table): Choice[] =>
  Object.entries({ ...en[table], ...viewer.catalogue[table] });

/** A code's label, if the table has one. */
export const findLabel = (table: Table, code: string | null) =>
  choices(table).find(([value]) => value === code)?.[1];

/** A code's label. One that the table lacks, such as a user's own kind of fact, is shown itself. */
export const label = (table: Table, code: string) =>
  findLabel(table, code) ?? code.replaceAll("_", " ");

type Optional = string | false | null | undefined;

/** Whole sentences, one after another. Those that are missing are skipped. */
export const sentences = (...parts: Optional[]) => parts.filter(Boolean).join(" ");

/** Separate labels on one line. Those that are missing are skipped. */
export const dotted = (...parts: Optional[]) => parts.filter(Boolean).join(" · ");
