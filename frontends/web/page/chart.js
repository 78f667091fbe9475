// A line chart. All its styling is in attributes, so that it can be saved as a picture.
import { download, fill, svg } from "./dom.js";

/**
 * @typedef {{x: number, y: number, low?: number, high?: number, bound?: "over" | "under"}} Sample
 * @typedef {{name: string, fullName?: string, color: string, samples: Sample[], dash?: string, dots?: boolean}} Series
 * @typedef {object} Plot
 * @property {Series[]} series
 * @property {(x: number) => string} xText
 * @property {(y: number, decimals?: number) => string} yText A tick has the decimals that tell it from the next.
 * @property {string} [xName] For a saved picture.
 * @property {number} [xUnit] The ticks are round numbers of this.
 * @property {[number, number]} [xRange]
 * @property {[number, number]} [yRange]
 * @property {{y: number, name: string}[]} [levels]
 * @property {Sample[]} [marks]
 * @property {number} [cursor]
 * @property {number} [legend] How many of the series are named on the page; a saved picture names all.
 * @property {string} [empty] Shown when there are no samples.
 */

const margin = { left: 46, right: 14, top: 20, bottom: 22 };
const rowHeight = 16;
const swatchWidth = 20;
const paperWidth = 760;

/** Returns the smallest round number that is at least `rough`. @param {number} rough */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/** Returns the multiples of `step` from `low` to `high`. @type {(low: number, high: number, step: number) => number[]} */
function ticks(low, high, step) {
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

/** @type {(values: number[], padding: number) => [number, number]} */
function rangeOf(values, padding) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  // Around values that are almost equal, ticks would need more digits than there is room for.
  const least = Math.max(0.002 * Math.abs(high), 0.002) - (high - low) / 2;
  const room = high > low ? Math.max(padding * (high - low), least) : 1;
  return [low < 0 ? low - room : Math.max(low - room, 0), high + room];
}

/** @type {(words: string, x: number, y: number, anchor: string, color?: string) => SVGElement} */
const text = (words, x, y, anchor, color = "currentColor") =>
  svg("text", { x, y, "text-anchor": anchor, fill: color, "font-size": 11.5 }, words);

/** @type {(path: string, attributes: Record<string, string | number>) => SVGElement} */
const stroke = (d, attributes) =>
  svg("path", { d, fill: "none", stroke: "currentColor", ...attributes });

/** @type {(series: Series, place: (x: number, y: number) => number[]) => SVGElement} */
function seriesShape({ color, samples, dash = "none", dots }, place) {
  const band = samples.filter(({ low }) => low !== undefined);
  const outline = [
    ...band.map(({ x, high = 0 }) => place(x, high)),
    ...band.toReversed().map(({ x, low = 0 }) => place(x, low)),
  ];
  const points = samples.filter(({ bound }) => !bound).map(({ x, y }) => place(x, y));
  // An arrow points from a bound toward the true value.
  const arrows = samples
    .filter(({ bound }) => bound)
    .map(({ x, y, bound }) => {
      const [rise, back] = bound === "over" ? [-12, 4] : [12, -4];
      return stroke(`M${place(x, y)}m-4 0h8m-4 0v${rise}m-3 ${back}l3 ${-back}l3 ${back}`, {
        class: "bound",
        stroke: color,
        "stroke-width": 1.5,
      });
    });
  // The band's own outline is all that shows of a single rating's interval.
  const shade = {
    fill: color,
    stroke: color,
    opacity: 0.17,
    "stroke-width": band.length === 1 ? 8 : 0,
  };
  return svg(
    "g",
    { class: "series", "data-samples": samples.length },
    band.length > 0 && stroke(`M${outline.join("L")}Z`, shade),
    ...arrows,
    points.length > 0 &&
      stroke(`M${points.join("L")}`, {
        stroke: color,
        "stroke-width": 1.8,
        "stroke-dasharray": dash,
        "stroke-linejoin": "round",
      }),
    ...(dots || points.length === 1 ? points : []).map(([cx, cy]) =>
      svg("circle", { cx, cy, r: 2.6, fill: color }),
    ),
  );
}

/**
 * Lays out the series' names from the top left, in as many rows as they need.
 * @type {(series: Series[], width: number) => {element: SVGElement, height: number}}
 */
function legendOf(series, width) {
  const element = svg("g", { class: "legend" });
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  if (ruler) ruler.font = "11.5px sans-serif";
  const room = width - margin.left - margin.right;
  let [x, y] = [0, rowHeight];
  for (const { name, color, dash = "none" } of new Map(
    series.map((each) => [each.name, each]),
  ).values()) {
    const wanted = ruler?.measureText(name).width ?? 0;
    const length = Math.min(wanted, room - swatchWidth);
    if (x > 0 && x + swatchWidth + length > room) [x, y] = [0, y + rowHeight];
    const words = text(name, margin.left + x + swatchWidth, y - 4, "start");
    if (length < wanted) {
      words.setAttribute("textLength", `${length}`);
      words.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    const look = { stroke: color, "stroke-width": 2.5, "stroke-dasharray": dash };
    element.append(stroke(`M${margin.left + x} ${y - 8}h${swatchWidth - 5}`, look), words);
    x += swatchWidth + length + 14;
  }
  return { element, height: series.length > 0 ? y : 0 };
}

export class Chart {
  /** @type {Plot | undefined} */
  #plot;
  /** The pointer's distance from the left edge. @type {number | undefined} */
  #pointer;
  #height;
  #xAt = (/** @type {number} */ pixels) => pixels;

  /**
   * @param {string} name
   * @param {number} height
   * @param {(x: number) => unknown} [onPick]
   */
  constructor(name, height, onPick) {
    this.#height = height;
    const element = svg("svg", {
      class: "chart",
      height,
      role: "img",
      "aria-label": name,
      "font-family": "sans-serif",
    });
    this.element = element;
    /** @param {MouseEvent} [event] */
    const point = (event) => {
      this.#pointer = event && event.clientX - element.getBoundingClientRect().left;
      this.#draw();
    };
    element.onpointermove = point;
    element.onpointerleave = () => point();
    element.onclick = (event) => {
      point(event);
      onPick?.(this.#xAt(this.#pointer ?? 0));
    };
    // Drawing may change its size, which an observer may not do within the frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(element);
  }

  /** @param {Plot} plot */
  show(plot) {
    this.#plot = { ...plot, series: plot.series.filter(({ samples }) => samples.length > 0) };
    this.#draw();
  }

  /** Saves the chart with its title, axis names and legend. @type {(name: string, yName: string) => void} */
  save(name, yName) {
    const plot = this.#plot;
    if (!plot) return;
    const [left, top, height] = [18, 22, 400];
    const named = plot.series.map((each) => ({ ...each, name: each.fullName ?? each.name }));
    const legend = legendOf(named, paperWidth);
    const size = { width: left + paperWidth, height: top + height + 2 * rowHeight + legend.height };
    const title = text(this.element.ariaLabel ?? "", size.width / 2, top, "middle", "#111");
    title.setAttribute("font-size", "16");
    const picture = svg(
      "svg",
      { ...size, color: "#555", "font-family": "sans-serif" },
      svg("rect", { ...size, fill: "#fff" }),
      title,
      svg(
        "g",
        { transform: `translate(${left} ${top})` },
        ...this.#parts(plot, paperWidth, height),
      ),
      svg(
        "g",
        { transform: `translate(${left} ${top + height / 2}) rotate(-90)` },
        text(yName, 0, 0, "middle"),
      ),
      text(
        plot.xName ?? "",
        left + (margin.left + paperWidth) / 2,
        top + height + rowHeight,
        "middle",
      ),
      svg(
        "g",
        { transform: `translate(${left} ${top + height + 1.5 * rowHeight})` },
        legend.element,
      ),
    );
    download(name, new XMLSerializer().serializeToString(picture));
    this.#draw();
  }

  #draw() {
    const plot = this.#plot;
    const width = this.element.clientWidth;
    if (!plot || width === 0) return;
    const legend = legendOf(plot.series.slice(0, plot.legend ?? 0), width);
    legend.element.setAttribute("transform", `translate(0 ${this.#height})`);
    this.element.setAttribute("height", `${this.#height + legend.height}`);
    fill(
      this.element,
      ...this.#parts(plot, width, this.#height),
      legend.element,
      ...this.#readout(plot),
    );
  }

  /** @type {(plot: Plot, width: number, height: number) => (SVGElement | false)[]} */
  #parts(plot, width, height) {
    const { series, xText, yText, xUnit = 1, levels = [], marks = [], cursor } = plot;
    const samples = series.flatMap((each) => each.samples);
    if (samples.length === 0)
      return [text(plot.empty ?? "Nothing yet.", width / 2, height / 2, "middle")];
    const [x0, x1] = plot.xRange ?? rangeOf([0, ...samples.map(({ x }) => x)], 0);
    const [y0, y1] =
      plot.yRange ??
      rangeOf(
        samples.flatMap(({ y, low = y, high = y }) => [low, high]),
        0.06,
      );
    const [left, right, top, bottom] = [
      margin.left,
      width - margin.right,
      margin.top,
      height - margin.bottom,
    ];
    /** @type {(x: number, y: number) => number[]} */
    const place = (x, y) =>
      [
        left + ((x - x0) / (x1 - x0)) * (right - left),
        bottom - ((y - y0) / (y1 - y0)) * (bottom - top),
      ].map((pixels) => Math.round(10 * pixels) / 10);
    this.#xAt = (pixels) => x0 + ((pixels - left) / (right - left)) * (x1 - x0);
    /** @type {(y: number) => string} */
    const across = (y) => `M${place(x0, y)}H${right}`;
    /** @type {(x: number) => string} */
    const upright = (x) => `M${place(x, y0)}V${top}`;
    const xStep = roundStep(Math.max(((x1 - x0) * 70) / (right - left), 1) / xUnit) * xUnit;
    const roomy = roundStep(((y1 - y0) * 30) / (bottom - top));
    // One tick alone would show no scale.
    const yStep = ticks(y0, y1, roomy).length > 1 ? roomy : roundStep(roomy / 3);
    const decimals = Math.max(Math.ceil(-Math.log10(yStep) - 1e-9), 0);

    return [
      ...ticks(y0, y1, yStep).flatMap((y) => [
        stroke(across(y), { opacity: 0.16 }),
        text(yText(y, decimals), left - 6, place(x0, y)[1] + 4, "end"),
      ]),
      ...ticks(x0, x1, xStep).map((x) => text(xText(x), place(x, y0)[0], bottom + 16, "middle")),
      ...levels
        .filter(({ y }) => y >= y0 && y <= y1)
        .flatMap(({ y, name }) => [
          stroke(across(y), { "stroke-dasharray": "4 4" }),
          text(name, right, place(x0, y)[1] + 13, "end"),
        ]),
      cursor !== undefined && stroke(upright(cursor), { "stroke-width": 1.5 }),
      ...series.map((each) => seriesShape(each, place)),
      ...marks
        .map(({ x, y }) => place(x, y))
        .map(([cx, cy]) => svg("circle", { class: "mark", cx, cy, r: 4, fill: "#e0483a" })),
    ];
  }

  /** Shows each series' value under the pointer. @param {Plot} plot */
  #readout({ series, xText, yText }) {
    if (this.#pointer === undefined || series.length === 0) return [];
    const x = this.#xAt(this.#pointer);
    const caption = text("", margin.left, 11, "start");
    for (const { color, samples } of series) {
      const nearest = samples.reduce((a, b) => (Math.abs(b.x - x) < Math.abs(a.x - x) ? b : a));
      const words = [
        nearest.bound,
        yText(nearest.y),
        series.length < 3 && `at ${xText(nearest.x)}`,
      ];
      const dx = caption.hasChildNodes() ? 10 : 0;
      caption.append(svg("tspan", { fill: color, dx }, words.filter(Boolean).join(" ")));
    }
    const line = `M${this.#pointer} ${margin.top}V${this.#height - margin.bottom}`;
    return [stroke(line, { opacity: 0.4 }), caption];
  }
}
