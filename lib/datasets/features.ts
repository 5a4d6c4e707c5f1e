import { InputError } from "../input_error.ts";
import { type Matrix, zeros } from "../linalg/matrix.ts";
import { COUNTS_ROWS, looksLikeIdentifier, whyIdentifier } from "./identifiers.ts";
import { byValue } from "./labels.ts";
import { MAX_CELLS, requireWithin } from "./data_file.ts";
import {
  type Cell,
  cellsOf,
  type Column,
  counted,
  isMissing,
  listed,
  namesOf,
  quoted,
  type Say,
  standsForNumber,
  type Table,
} from "./table.ts";

/** A column of words may have this many different ones, and still become indicators. */
const MOST_CATEGORIES = 50;

/** A column to learn from, and what it holds. */
export interface Feature {
  readonly column: Column;
  readonly holds: "numbers" | "categories" | "free text" | "nothing";
}

/** The columns that the user chose, as features. */
export function chosenFeatures(columns: Iterable<Column>): Feature[] {
  return [...columns].map((column) => ({ column, holds: contentsOf(column, true) }));
}

/** Every column but the label, IDs and free text, and a question if one only looks like an ID. */
export function defaultFeatures(
  { columns, label: formatsLabel }: Table,
  label: Feature,
  say: Say,
): { features: Feature[]; question?: string } {
  const others = columns.filter((column) => column !== label.column), features: Feature[] = [];
  const leftOut = new Map<string, Column[]>();
  let doubtful: Column | undefined;
  for (const column of others) {
    const holds = contentsOf(column, false), isFirst = column === others[0];
    let reason = whyIdentifier(column, isFirst);
    // In a table of x and y alone, or in a few rows of a matrix, a feature may well be 1, 2, 3.
    if (reason === COUNTS_ROWS && others.length === 1) [reason, doubtful] = [undefined, column];
    if (reason === COUNTS_ROWS && formatsLabel && column.numbers.length < 10) reason = undefined;
    if (!reason && !doubtful && looksLikeIdentifier(column, isFirst)) doubtful = column;
    if (holds === "free text") reason ??= "it holds text that seldom repeats";
    if (holds === "nothing") reason ??= "it holds no numbers, and never varies";
    if (reason) leftOut.set(reason, leftOut.get(reason) ?? []).get(reason)!.push(column);
    else features.push({ column, holds });
  }
  const sentences = [...leftOut].map(([reason, each]) =>
    `${namesOf(each)}, since ${each.length > 1 ? reason.replace(/^it/, "each") : reason}`
  );
  for (const sentence of sentences) say(`Left out of the features: ${sentence}.`);
  if (features.length === 0) {
    throw new InputError(
      `there is no feature beside the label, column ${quoted(label.column.name)}` +
        sentences.map((sentence) =>
          `; --features could add ${sentence.replace("since", "left out as")}`
        ).join(""),
    );
  }
  if (!doubtful) return { features };

  const places = new Map(columns.map((column, j) => [column, j + 1]));
  const all = features.map(({ column }) => places.get(column)!), place = places.get(doubtful);
  const without = `--features ${asRanges(all.filter((each) => each !== place))}`;
  // R reads an empty name back as "X".
  const isUnnamed = doubtful.kind === "nameless" ||
    doubtful.name === "X" && all.length > 1 && !columns.some(({ name }) => /^y$/i.test(name));
  if (!isUnnamed || all.length === 1 && label.holds === "numbers") {
    const advice = all.length > 1 ? ` If it is one, leave it out with ${without}.` : "";
    say(
      `${quoted(doubtful.name)} is kept as a feature, although its numbers could be IDs.${advice}`,
    );
    return { features };
  }
  const question = `column ${place} has no name of its own, and its whole numbers could be IDs: ` +
    `${all.length > 1 ? `leave it out with ${without}, or ` : ""}keep it with --features ${
      asRanges(all)
    }`;
  return { features, question };
}

/** The features of these rows as numbers: a column of categories gives an indicator for each. */
export function featureMatrix(
  features: readonly Feature[],
  rows: readonly number[],
  say: Say,
): { x: Matrix; featureNames: string[] } {
  const encodings = features.map(({ column, holds }) =>
    holds === "categories" ? indicators(column, rows) : { names: [column.name], places: undefined }
  );
  const featureNames = encodings.flatMap(({ names }) => names), width = featureNames.length;
  requireWithin("with its indicators, the table", rows.length * width, MAX_CELLS, "cells");
  const x = zeros(rows.length, width), { data } = x;
  // A few hundred rows at a time stay in the processor's cache while their columns are filled.
  for (let from = 0; from < rows.length; from += 256) {
    const to = Math.min(rows.length, from + 256);
    for (let k = 0, j = 0; k < features.length; j += encodings[k++].names.length) {
      const { numbers } = features[k].column, { places } = encodings[k];
      for (let i = from; i < to; i++) {
        if (!places) data[i * width + j] = numbers[rows[i]];
        else if (places[i] >= 0) data[i * width + j + places[i]] = 1;
      }
    }
  }
  encodings.forEach(({ names, places }, k) => {
    if (!places) return;
    const indicators = `${counted(names.length, "indicator")} of 0 or 1`;
    say(`${quoted(features[k].column.name)} becomes ${indicators}: ${listed(names.map(quoted))}.`);
  });
  return { x, featureNames };
}

/** The names of a column's indicators, and which one each row sets. Two values need just one. */
function indicators(column: Column, rows: readonly number[]) {
  const cells = cellsOf(column), keys = new Map<Cell, Cell>(), spellings = new Map<Cell, Cell>();
  for (const row of rows) {
    const cell = cells[row];
    if (keys.has(cell)) continue;
    const key = categoryOf(cell);
    keys.set(cell, key);
    if (!spellings.has(key)) spellings.set(key, key === "" ? "(missing)" : cell);
  }
  const kept = [...spellings.keys()].sort(byValue).slice(spellings.size === 2 ? 1 : 0);
  return {
    names: kept.map((key) => `${column.name}=${spellings.get(key)}`),
    places: rows.map((row) => kept.indexOf(keys.get(cells[row])!)),
  };
}

/** Letter case is ignored in words, but not in codes such as the genotypes AA, Aa and aa. */
function categoryOf(cell: Cell): Cell {
  if (isMissing(cell)) return "";
  if (typeof cell === "number") return cell;
  return cell.length > 2 || /^no$/i.test(cell) ? cell.toLowerCase().normalize() : cell;
}

/** A column of numbers with faults in it must not pass for text, and be recoded or left out. */
function contentsOf(column: Column, isChosen: boolean): Feature["holds"] {
  const { kind, texts } = column;
  if (kind === "nominal") {
    return column.numbers.every((number) => number === 0 || number === 1)
      ? "numbers"
      : "categories";
  }
  if (texts.length === 0) return "numbers";
  const words = [...new Set(texts)].filter((text) => !isMissing(text));
  const numbers = column.numbers.filter((number) => !Number.isNaN(number));
  if (words.length === 0) return numbers.length > 0 || isChosen ? "numbers" : "nothing";
  const mostWords = (test: (word: string) => boolean) =>
    2 * words.filter(test).length > words.length;
  if (mostWords(standsForNumber)) return "numbers";

  const present = numbers.length + texts.filter((text) => !isMissing(text)).length;
  const different = new Set(numbers).size;
  const values = different + new Set(words.map(categoryOf)).size;
  const most = isChosen ? MOST_CATEGORIES : Math.min(present - 1, Math.max(5, present / 3));
  if (numbers.length > 0) {
    // Counts that end in a word, such as 2, 3, 4 and 5more, are categories.
    const areCodes = values <= 12 && 10 * (present - numbers.length) >= Math.max(present, 50) &&
      numbers.every(Number.isInteger) && !words.some(standsForNumber);
    if (areCodes) return "categories";
    if (words.length < 10 && words.length <= 2 * different) return "numbers";
  } else if (values === 1 && present === texts.length && !isChosen) return "nothing";
  if (values <= Math.min(most, MOST_CATEGORIES)) return "categories";
  const hasUnit = (word: string) => standsForNumber(word.replace(/ ?[\p{L}°/]{1,4}$/u, ""));
  return mostWords(hasUnit) ? "numbers" : "free text";
}

/** `1,3-32`. */
function asRanges(places: number[]): string {
  return places.map((place, k) => {
    const continues = places[k - 1] === place - 1;
    return !continues ? `,${place}` : places[k + 1] === place + 1 ? "" : `-${place}`;
  }).join("").slice(1);
}
