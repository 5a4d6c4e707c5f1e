import { escapeXml, textWidth } from "./text.ts";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", LEVEL = "0123456789−";
const ANCHORS: Record<string, string> = { center: "middle", right: "end" };
/** How far the alphabetic baseline lies below each of the others, in ems. */
const BASELINES: Record<string, number> = { top: 0.8, middle: 0.35, bottom: -0.2 };

/** A coordinate to a tenth of a pixel. A first, finer rounding puts a near tie back on the tie. */
function pixels(value: number): number {
  return Math.round(Math.round(1e5 * value) / 1e4) / 10;
}

/** A long path with each run of lines in relative steps, which take about half the bytes. */
function compact(path: string): string {
  if (path.length < 2000) return path;
  return path.replace(/(M\S+ [-\d.]+) ([-\d. ]+)/g, (_, start: string, rest: string) => {
    const places = `${start.slice(1)} ${rest}`.split(" ").map(Number);
    const steps = places.slice(2).map((place, i) => pixels(place - places[i]));
    return `${start}l${steps.join(" ").replace(/\b0\./g, ".").replaceAll(" -", "-")}`;
  });
}

/** The attributes for a `#rrggbb` or `#rrggbbaa` colour. */
function painted(property: "fill" | "stroke", color: string): string {
  const opacity = (parseInt(color.slice(7) || "ff", 16) / 255).toFixed(2);
  const solid = `${property}="${color.slice(0, 7)}"`;
  return opacity === "1.00" ? solid : `${solid} ${property}-opacity="${opacity}"`;
}

/** The part of a canvas's 2-D context that chart.js uses for our charts, recorded as SVG. */
export class SvgCanvas {
  fillStyle = "transparent";
  strokeStyle = "transparent";
  lineWidth = 1;
  font = "10px";
  textAlign = "left";
  textBaseline = "alphabetic";
  dash: readonly number[] = [];
  origin = { x: 0, y: 0, degrees: 0 };
  clipping = "";

  #saved: object[] = [];
  #path = "";
  #circle?: { x: number; y: number; radius: number };
  #clips: string[] = [];
  #drawn: ({ attributes: string; path: string } | string)[] = [];

  /** Everything drawn so far. */
  get markup(): string {
    const clips = this.#clips.map((d, i) => `<clipPath id="clip${i}"><path d="${d}"/></clipPath>`);
    const drawn = this.#drawn.map((item) =>
      typeof item === "string" ? item : `<path ${item.attributes} d="${compact(item.path)}"/>`
    );
    return [...clips, ...drawn].join("\n");
  }

  save(): void {
    this.#saved.push({ ...this });
  }
  restore(): void {
    Object.assign(this, this.#saved.pop());
  }
  resetTransform(): void {}
  setTransform(): void {}
  // Each canvas is drawn on once, and must outlive its chart.
  clearRect(): void {}
  setLineDash(dash: readonly number[]): void {
    this.dash = dash;
  }
  // chart.js moves and turns the canvas only to place text.
  translate(x: number, y: number): void {
    this.origin = { ...this.origin, x: this.origin.x + x, y: this.origin.y + y };
  }
  rotate(radians: number): void {
    this.origin = { ...this.origin, degrees: pixels(radians * 180 / Math.PI) };
  }

  beginPath(): void {
    this.#path = "";
    this.#circle = undefined;
  }
  moveTo(x: number, y: number): void {
    this.#path += `M${pixels(x)} ${pixels(y)}`;
  }
  lineTo(x: number, y: number): void {
    this.#path += `${this.#path ? " " : "M"}${pixels(x)} ${pixels(y)}`;
  }
  closePath(): void {
    if (this.#path) this.#path += "z";
  }
  rect(x: number, y: number, width: number, height: number): void {
    this.moveTo(x, y);
    this.#path += `h${pixels(width)}v${pixels(height)}h${pixels(-width)}z`;
  }
  /** Only whole circles are ever asked for. */
  arc(x: number, y: number, radius: number): void {
    this.#circle = { x, y, radius };
    this.moveTo(x - radius, y);
    const half = `a${radius} ${radius} 0 1 0 `;
    this.#path += `${half}${2 * radius} 0${half}${-2 * radius} 0`;
  }
  clip(): void {
    if (!this.#clips.includes(this.#path)) this.#clips.push(this.#path);
    this.clipping = ` clip-path="url(#clip${this.#clips.indexOf(this.#path)})"`;
  }

  fill(): void {
    if (this.fillStyle === "transparent") return;
    if (!this.#circle) return this.#add(painted("fill", this.fillStyle), this.#path);
    // A round cap on a line of no length is a disc in a quarter of the bytes.
    const { x, y, radius } = this.#circle;
    const pen = `stroke-width="${2 * radius}" stroke-linecap="round"`;
    this.#add(`${painted("stroke", this.fillStyle)} ${pen}`, `M${pixels(x)} ${pixels(y)}h.01`);
  }
  stroke(): void {
    if (this.strokeStyle === "transparent") return;
    const dash = this.dash.some(Boolean) ? ` stroke-dasharray="${this.dash.join(" ")}"` : "";
    const pen = `stroke-width="${this.lineWidth}"${dash}`;
    this.#add(`${painted("stroke", this.strokeStyle)} ${pen}`, this.#path);
  }

  measureText(text: string): { width: number } {
    return { width: textWidth(String(text), this.#fontSize) };
  }
  /** Words over the data get a rim in the colour of the paper. */
  strokeText(text: string, x: number, y: number): void {
    this.fillText(
      text,
      x,
      y,
      `${painted("stroke", this.strokeStyle)} stroke-width="3" paint-order="stroke"`,
    );
  }
  fillText(text: string, x: number, y: number, rim?: unknown): void {
    if (text === "") return;
    const { origin } = this, size = this.#fontSize;
    const left = pixels(origin.x), top = pixels(origin.y);
    const baseline = origin.y + y + size * (BASELINES[this.textBaseline] ?? 0);
    const attributes = [
      `x="${pixels(origin.x + x)}" y="${pixels(baseline)}" font-size="${size}"`,
      painted("fill", this.fillStyle),
      typeof rim === "string" && rim,
      ANCHORS[this.textAlign] && `text-anchor="${ANCHORS[this.textAlign]}"`,
      origin.degrees && `transform="rotate(${origin.degrees} ${left} ${top})"`,
    ];
    // Few fonts have a matching set of raised digits, so a closing exponent is raised by hand.
    const content = escapeXml(text).replace(new RegExp(`[${RAISED}]+$`), (exponent) => {
      const digits = [...exponent].map((character) => LEVEL[RAISED.indexOf(character)]);
      return `<tspan dy="-5" font-size="11">${digits.join("")}</tspan>`;
    });
    this.#drawn.push(`<text ${attributes.filter(Boolean).join(" ")}>${content}</text>`);
  }

  get #fontSize(): number {
    return Number(/([\d.]+)px/.exec(this.font)![1]);
  }
  /** Shapes that follow each other in one style share an element. */
  #add(style: string, path: string): void {
    const attributes = style + this.clipping, last = this.#drawn.at(-1);
    if (typeof last === "object" && last.attributes === attributes) last.path += path;
    else if (path) this.#drawn.push({ attributes, path });
  }
}

/** An integer in raised digits, which the canvas draws as an exponent. */
export function raised(exponent: number): string {
  return [...String(exponent)].map((digit) => RAISED[digit === "-" ? 10 : Number(digit)]).join("");
}
