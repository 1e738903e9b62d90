// A figure on the page: its chart, fitted to the window, and the numbers under the pointer.

const tip = document.getElementById("tip");
const NEAR = 7;
const MOST_TIPS = 6;

let pointer;
addEventListener("mousemove", ({ clientX, clientY }) => (pointer = { clientX, clientY }), true);

function showTip(text, event) {
  tip.textContent = text ?? "";
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 4))}px`;
}

/** Reads what is under the pointer again, since a key can change it while the pointer rests. */
function refreshTip() {
  tip.textContent = "";
  if (!pointer) return;
  const move = new MouseEvent("mousemove", { ...pointer, bubbles: true });
  document.elementFromPoint(pointer.clientX, pointer.clientY)?.dispatchEvent(move);
}

/** The tips of every point near a place, the nearest first, so that none hides another. */
function pointsNear(chart, instance, x, y) {
  const tips = (chart.option.series ?? [])
    .flatMap((series, seriesIndex) =>
      ["line", "scatter"].includes(series.type) && !series.silent
        ? series.data.map((point) => {
            const [left, top] = instance.convertToPixel({ seriesIndex }, point.value);
            return { tip: point.tip, distance: Math.hypot(left - x, top - y) };
          })
        : []
    )
    .filter(({ distance }) => distance <= NEAR)
    .sort((a, b) => a.distance - b.distance)
    .map((point) => point.tip);
  const more = tips.length > MOST_TIPS ? [`and ${counted(tips.length - MOST_TIPS, "other point")}`] : [];
  return [...tips.slice(0, MOST_TIPS), ...more].join("\n\n") || undefined;
}

function display(chart, element, chosen) {
  echarts.dispose(element);
  const instance = draw(chart, element);
  const readers = chart.probes.map((map) => cellReader(map, chosen));
  // ECharts tells of the mark under the pointer before the move reaches the element.
  let marked;
  instance.on("mousemove", (mark) => (marked = mark.data?.tip));
  element.onmousemove = (event) => {
    const { left, top, width } = element.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top].map((at) => (at * chart.width) / width);
    showTip(pointsNear(chart, instance, x, y) ?? marked ?? readers.map((read) => read(x, y)).find(Boolean), event);
    marked = undefined;
  };
  element.onmouseleave = (event) => showTip(undefined, event);
}

/** Adds a figure, and returns the function that shows it for the controls' positions. */
function addFigure(parent, { name, caption, settings, variables }, firstView) {
  const figure = append(parent, "figure", { id: name });
  const frame = append(figure, "div", { className: "frame" });
  const element = append(frame, "div", { role: "img", ariaLabel: caption });
  const legend = append(figure, "figcaption");
  new ResizeObserver(() => (element.style.scale = frame.clientWidth / element.offsetWidth || 1)).observe(frame);
  let shown, whole, state;
  return async (positions, values) => {
    const view = settings.findIndex((setting) => Object.entries(setting).every(([key, value]) => positions.get(key) === value));
    figure.hidden = view < 0;
    if (view < 0) return;
    if (view !== shown) whole = await unpack(`view-${firstView + view}`);
    shown = view;
    const own = Object.keys(variables).length ? whole.probes[0]?.readings[0]?.variables : undefined;
    const chosen = new Map([...values].filter(([name]) => Object.hasOwn(own ?? {}, name)));
    if (state === (state = JSON.stringify([view, ...chosen]))) return;
    const chart = chosen.size ? sliced(whole, chosen) : whole;
    figure.style.width = element.style.width = `${chart.width}px`;
    element.style.height = `${chart.height}px`;
    frame.style.aspectRatio = chart.width / chart.height;
    element.style.scale = frame.clientWidth / chart.width || 1;
    display(chart, element, chosen);
    legend.replaceChildren();
    for (const textContent of [...chart.findings, ...chart.notes]) append(legend, "p", { textContent });
    append(legend, "p", { textContent: caption, className: "caption" });
  };
}
