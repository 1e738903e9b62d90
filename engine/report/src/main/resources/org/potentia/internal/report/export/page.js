// The sliders and the numbers on hover. Users' text enters the page only as textContent.

const main = document.querySelector("main");
const tip = document.getElementById("tip");

function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function unpack(id) {
  const packed = new Blob([decode(document.getElementById(id).textContent)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function showTip(text, event) {
  tip.textContent = text ?? "";
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4)}px`;
}

function cellName(probe, row, column) {
  if (!probe.panel) return `(${row}, ${column})`;
  const [height, width] = probe.panel;
  const panel = `(${Math.floor(row / height)}, ${Math.floor(column / width)})`;
  return `H (${row % height}, ${column % width}), A ${panel}`;
}

/** A cell's line of one reading, if it has one. Reading.java tells how they are packed. */
function readNumber(reading, cell, cells) {
  reading.decoded ??= decode(reading.bytes);
  let units = 0;
  for (let at = reading.decoded.length - cells + cell; at >= 0; at -= cells) {
    units = 256 * units + reading.decoded[at];
  }
  const value = Number(`${reading.zero + units}e${-reading.decimals}`);
  return units ? [`${reading.title}: ${reading.decimals === 6 ? value.toFixed(6) : value}`] : [];
}

/** The numbers of the map's cell at a place; nothing for a wall or a place off the map. */
function readCell(probe, x, y) {
  const row = Math.floor(((y - probe.y) / probe.height) * probe.rows);
  const column = Math.floor(((x - probe.x) / probe.width) * probe.columns);
  if (row < 0 || row >= probe.rows || column < 0 || column >= probe.columns) return undefined;
  const lines = probe.readings.flatMap((reading) =>
    readNumber(reading, row * probe.columns + column, probe.rows * probe.columns)
  );
  return lines.length ? [cellName(probe, row, column), ...lines].join("\n") : undefined;
}

function display(chart, element) {
  echarts.dispose(element);
  const instance = draw(chart, element);
  // ECharts tells of the mark under the pointer before the move reaches the element.
  let marked;
  instance.on("mousemove", (mark) => (marked = mark.data?.tip));
  element.onmousemove = (event) => {
    const { left, top } = element.getBoundingClientRect();
    const cells = chart.probes.map((map) => readCell(map, event.clientX - left, event.clientY - top));
    showTip(marked ?? cells.find(Boolean), event);
    marked = undefined;
  };
  element.onmouseleave = (event) => showTip(undefined, event);
}

/** Adds a figure, and returns the function that shows its view for the sliders' positions. */
function addFigure({ name, caption, settings }, firstView) {
  const figure = append(main, "figure", { id: name });
  const element = append(figure, "div", { role: "img", ariaLabel: caption });
  append(figure, "figcaption", { textContent: caption });
  let shown;
  return async (chosen) => {
    const view = settings.findIndex((setting) =>
      Object.entries(setting).every(([key, value]) => chosen.get(key) === value)
    );
    if (view >= 0 && view !== shown) display(await unpack(`view-${firstView + view}`), element);
    figure.hidden = view < 0;
    shown = view;
  };
}

/** Each slider's positions: numbers in order, and anything else as it came. */
function positions(figures) {
  const sliders = new Map();
  for (const [key, value] of figures.flatMap((figure) => figure.settings.flatMap(Object.entries))) {
    sliders.set(key, (sliders.get(key) ?? new Set()).add(value));
  }
  return [...sliders].map(([key, values]) => [key, [...values].sort((a, b) => a - b || 0)]);
}

function addSlider(name, values, choose) {
  const label = append(document.querySelector("nav"), "label", { textContent: name });
  const slider = append(label, "input", { type: "range", name, max: values.length - 1, value: 0 });
  const output = append(label, "output");
  slider.oninput = () => choose((output.value = slider.ariaValueText = values[slider.value]));
  slider.oninput();
}

async function start() {
  const [title, facts, figures] = await unpack("contents");
  document.title = document.querySelector("h1").textContent = title;
  for (const [key, value] of Object.entries(facts)) {
    append(document.querySelector("dl"), "dt", { textContent: key });
    const textContent = typeof value === "object" ? JSON.stringify(value) : value;
    append(document.querySelector("dl"), "dd", { textContent });
  }
  let views = 0;
  const shows = figures.map((figure) => {
    const show = addFigure(figure, views);
    views += figure.settings.length;
    return show;
  });
  const chosen = new Map();
  // One update at a time, so a slider that is dragged skips the positions it has left.
  let pending = 0;
  let updates = Promise.resolve();
  function update() {
    main.ariaBusy = "true";
    pending++;
    updates = updates.then(async () => {
      if (--pending > 0) return;
      await Promise.all(shows.map((show) => show(chosen)));
      main.ariaBusy = String(pending > 0);
    });
  }
  for (const [name, values] of positions(figures)) {
    addSlider(name, values, (value) => {
      chosen.set(name, value);
      update();
    });
  }
  update();
}

start();
