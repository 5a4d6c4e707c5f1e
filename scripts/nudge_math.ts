// Preloaded, this stands in for another platform: every Math function that an engine may round its
// own way is off by one unit in the last place. Pass `-- up` or `-- down`, or nothing for a mix.
const APPROXIMATE = [
  ["exp", "expm1", "log", "log1p", "log2", "log10", "pow", "sqrt", "cbrt", "hypot"],
  ["sin", "cos", "tan", "asin", "acos", "atan", "atan2"],
  ["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"],
].flat();

const number = new Float64Array(1), words = new Uint32Array(number.buffer);
const fixedStep = Deno.args.includes("up") ? 1 : Deno.args.includes("down") ? -1 : 0;

function nudge(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  number[0] = value;
  const low = words[0] + (fixedStep || (words[0] & 4 ? 1 : -1));
  words[0] = low;
  words[1] += Math.floor(low / 2 ** 32);
  return number[0];
}

const functions = Math as unknown as Record<string, (...values: number[]) => number>;
for (const name of APPROXIMATE) {
  const exact = functions[name];
  functions[name] = (...values) => nudge(exact(...values));
}
