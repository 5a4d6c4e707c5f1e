import { InputError } from "../input_error.ts";
import { MAX_CELLS, MAX_COLUMNS, requireWithin } from "./data_file.ts";
import { blankColumns, type Column, quoted, setCell, type Table } from "./table.ts";

/** Whether the first line that is not a comment declares a relation or an attribute. */
export function isArffText(text: string): boolean {
  return /^\s*@(relation|attribute)\s/i.test(/^[ \t]*[^%\s].*/m.exec(text)?.[0] ?? "");
}

interface Attribute extends Pick<Column, "name" | "kind"> {
  /** What a sparse row means by leaving it out: 0, or the first of its nominal values. */
  readonly omitted: string;
}

/** Reads Weka's ARFF, with dense or sparse rows. */
export function arffTable(text: string): Table {
  const lines = text.split("\n").map((content, i) => ({ content: content.trim(), number: i + 1 }))
    .filter(({ content }) => content !== "" && content[0] !== "%");
  const dataAt = lines.findIndex(({ content }) => /^@data\s*(%|$)/i.test(content));
  if (dataAt < 0) {
    throw new InputError("it starts as an ARFF file, but has no line that says @data");
  }
  const attributes = lines.slice(0, dataAt).flatMap(({ content, number }) => {
    if (content[0] !== "@") {
      throw new InputError(`line ${number} is above @data, but declares nothing`);
    }
    return /^@attribute\s/i.test(content) ? [attributeOf(tokensOf(content, number), number)] : [];
  });
  const rows = lines.slice(dataAt + 1);
  if (rows.length === 0 || attributes.length === 0) throw new InputError("no rows were found");
  requireWithin("the file", attributes.length, MAX_COLUMNS, "columns");
  requireWithin("the file", attributes.length * rows.length, MAX_CELLS, "cells");

  const columns = blankColumns(attributes, rows.length);
  rows.forEach(({ content, number }, row) => {
    const tokens = tokensOf(content, number);
    if (tokens.at(-3) === "{" && tokens.length > 3 && Number(tokens.splice(-3)[1]) !== 1) {
      throw new InputError(`line ${number} gives its row a weight, and rows cannot be weighted`);
    }
    const cells = tokens[0] === "{" ? spelledOut(tokens, attributes, number) : tokens;
    if (cells.length !== columns.length) {
      throw new InputError(
        `line ${number} has ${cells.length} cells where the table has ${columns.length} columns`,
      );
    }
    columns.forEach((column, j) => setCell(column, row, unquoted(cells[j])));
  });
  return { columns, place: (row) => `line ${rows[row].number}` };
}

function attributeOf([, name, type = "", first]: string[], line: number): Attribute {
  if (type === "{" && first) return { name: unquoted(name), kind: "nominal", omitted: first };
  if (/^(numeric|real|integer)\b/i.test(type)) return { name: unquoted(name), omitted: "0" };
  if (/^(string|date)$/i.test(type)) return { name: unquoted(name), omitted: "?" };
  throw new InputError(
    `line ${line} declares the type ${quoted(type)}: use numeric, string, date or a list in braces`,
  );
}

/** The cells of `{index value, …}`. */
function spelledOut(tokens: string[], attributes: Attribute[], line: number): string[] {
  const cells = attributes.map(({ omitted }) => omitted);
  let isSound = tokens.length % 2 === 0 && tokens.at(-1) === "}";
  for (let k = 1, previous = -1; isSound && k < tokens.length - 1; k += 2) {
    const index = Number(tokens[k]);
    isSound = Number.isInteger(index) && index > previous && index < cells.length;
    cells[previous = index] = tokens[k + 1];
  }
  if (isSound) return cells;
  throw new InputError(
    `line ${line} should be {index value, …}, with rising indices from 0 to ${
      attributes.length - 1
    }`,
  );
}

/** A quoted value, a brace, a comment, a bare value, or a quote that is never closed. */
const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]|%.*|[^\s,{}'"][^\s,{}]*|['"]/g;

function tokensOf(content: string, line: number): string[] {
  const tokens: string[] = content.match(TOKEN) ?? [];
  if (tokens.at(-1)?.[0] === "%") tokens.pop();
  if (tokens.includes("'") || tokens.includes('"')) {
    throw new InputError(`line ${line} has a quote that is not closed properly`);
  }
  return tokens;
}

function unquoted(token: string): string {
  return token[0] === "'" || token[0] === '"' ? token.slice(1, -1).replace(/\\(.)/g, "$1") : token;
}
