// A map's numbers by cell, and the map drawn again for chosen values of its variables. There are
// too many such slices to store. Estimates.java and Heat.java draw the saved pictures, and the
// page's tests hold these to those.

/** A reading's arrays by row, which are unpacked when first needed. */
function rowsOf(reading) {
  return (reading.rows ??= {
    values: readNumbers(reading.values),
    lows: readNumbers(reading.lows),
    highs: readNumbers(reading.highs),
    states: readWholes(reading.states),
    absorbing: readWholes(reading.absorbing),
    cells: readWholes(reading.cells),
    indices: new Map(Object.entries(reading.variables).map(([name, { indices }]) => [name, readWholes(indices)])),
  });
}

/** The estimates by cell, of the rows that have the chosen values. */
function byCell(reading, count, chosen) {
  const rows = rowsOf(reading);
  const tests = Object.entries(reading.variables)
    .filter(([name]) => chosen.has(name))
    .map(([name, { values }]) => [rows.indices.get(name), values.indexOf(chosen.get(name))]);
  const kept = [];
  const live = new Uint8Array(count);
  rows.cells.forEach((cell, row) => {
    if (cell < 0 || !tests.every(([indices, wanted]) => indices[row] === wanted)) return;
    kept.push(row);
    live[cell] |= !rows.absorbing[row];
  });
  const [values, lows, highs, states] = [0, NaN, NaN, 0].map((start) => new Float64Array(count).fill(start));
  for (const row of kept) {
    const cell = rows.cells[row];
    if (Number.isNaN(rows.values[row]) || (rows.absorbing[row] && live[cell] && !reading.summed)) continue;
    lows[cell] = states[cell] ? NaN : rows.lows[row];
    highs[cell] = states[cell] ? NaN : rows.highs[row];
    values[cell] += rows.values[row] * (reading.summed ? 1 : rows.states[row]);
    states[cell] += rows.states[row];
  }
  states.forEach((weight, cell) => (values[cell] = weight ? values[cell] / (reading.summed ? 1 : weight) : NaN));
  const absorbs = (cell) => states[cell] > 0 && !live[cell];
  const isOnScale = (cell) => states[cell] > 0 && (reading.summed || !!live[cell]);
  return { values, lows, highs, states, absorbs, isOnScale };
}

function cellName(map, cell) {
  const [row, column] = [Math.floor(cell / map.columns), cell % map.columns];
  if (!map.panel) return `(${map.corner[0] + row}, ${map.corner[1] + column})`;
  const [height, width] = map.panel;
  const panel = `(${Math.floor(row / height)}, ${Math.floor(column / width)})`;
  return `H (${row % height}, ${column % width}), A ${panel}`;
}

/** Returns the function that gives the numbers at a place; nothing for a wall or off the map. */
function cellReader(map, chosen) {
  let all, walls;
  return (x, y) => {
    const row = Math.floor(((y - map.y) / map.height) * map.rows);
    const column = Math.floor(((x - map.x) / map.width) * map.columns);
    if (row < 0 || row >= map.rows || column < 0 || column >= map.columns) return undefined;
    const cell = row * map.columns + column;
    all ??= map.readings.map((reading) => byCell(reading, map.rows * map.columns, chosen));
    walls ??= readWholes(map.walls);
    const lines = map.readings.flatMap(({ title, confidence }, index) => {
      const { values, lows, highs, states } = all[index];
      const interval = ` (${confidence}: ${rounded(lows[cell])} to ${rounded(highs[cell])})`;
      return states[cell] ? [`${title}: ${rounded(values[cell])}${Number.isNaN(lows[cell]) ? "" : interval}`] : [];
    });
    const first = all.findIndex(({ states }) => states[cell]);
    if (first < 0) return map.blank && !walls[cell] ? `${cellName(map, cell)}\n${map.blank}` : undefined;
    const states = all[first].states[cell];
    if (states > 1) lines.push(`${map.readings[first].summed ? "sum" : "mean"} over ${counted(states, "state")}`);
    if (all[first].absorbs(cell)) lines.push("absorbing");
    return [cellName(map, cell), ...lines].join("\n");
  };
}

function rangeOf(scale, cells, shown) {
  if (scale.fixed) return scale.fixed;
  let [low, high] = [Infinity, -Infinity];
  for (const value of shown.flatMap((cell) => [cells.values[cell], cells.lows[cell], cells.highs[cell]])) {
    if (!Number.isNaN(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  if (low > high) [low, high] = [0, 1];
  const room = high - low > 1e-12 * Math.abs(high) ? 0 : Math.abs(high) / 100 || 1;
  const reach = Math.max(room - low, high + room);
  return scale.centred ? [-reach, reach] : [low - room, high + room];
}

/** The shapes of one slice of a map, and its findings. */
class Slice {
  constructor(map, chosen) {
    Object.assign(this, { map, chosen, size: map.width / map.columns, shapes: [], findings: [] });
    this.all = Array.from({ length: map.rows * map.columns }, (_, cell) => cell);
    this.readings = map.readings.map((reading) => byCell(reading, this.all.length, chosen));
  }

  corner(cell) {
    const { x, y, columns } = this.map;
    return [x + (cell % columns) * this.size, y + Math.floor(cell / columns) * this.size];
  }

  polygons(cells, polygonOf, style) {
    const polygons = cells.map((cell) => polygonOf(cell).map((at, i) => at + this.corner(cell)[i % 2]));
    this.shapes.push({ type: "polygons", z: 10, silent: true, shape: { polygons }, style });
  }

  stamp(name, cells) {
    const { polygon, style } = this.map.stamps[name];
    if (polygon.length) this.polygons(cells, () => polygon, style);
  }

  arrows() {
    for (const { reading, full, color, from, to } of this.map.arrows) {
      const { values, isOnScale } = this.readings[reading];
      const arrow = (cell) => from.map((at, i) => at + (to[i] - at) * Math.sqrt(values[cell] / full));
      this.polygons(this.all.filter((cell) => isOnScale(cell) && values[cell] > 0), arrow, { fill: color });
    }
  }

  heat(option) {
    const { map, size } = this;
    const cells = this.readings[0];
    const shown = this.all.filter(cells.isOnScale);
    const [low, high] = rangeOf(map.scale, cells, shown);
    const decimals = Math.min(12, Math.max(0, 1 - Math.floor(Math.log10((high - low) / 2))));
    const label = (value) => value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "");
    const length = Math.max(label(low).length, label(high).length);
    const axis = option.yAxis[map.scale.axis];
    Object.assign(axis, { min: low, max: high, nameGap: 7 * length + 26 });
    Object.assign(axis.axisLabel, { showMinLabel: Number.isInteger(low), showMaxLabel: Number.isInteger(high) });

    const canvas = Object.assign(document.createElement("canvas"), { width: map.columns, height: map.rows });
    const pen = canvas.getContext("2d");
    const walls = readWholes(map.walls);
    const fontSize = Math.floor(Math.min(15, (0.9 * size) / (0.6 * length)));
    for (const cell of this.all) {
      const share = Math.min(1, Math.max(0, (cells.values[cell] - low) / (high - low)));
      const plain = cells.states[cell] ? map.colors.absorbing : walls[cell] ? map.colors.wall : "#ffffff";
      const color = cells.isOnScale(cell) ? echarts.color.lerp(share, map.scale.stops) : plain;
      pen.fillStyle = color;
      pen.fillRect(cell % map.columns, Math.floor(cell / map.columns), 1, 1);
      if (!cells.states[cell] || fontSize < 8) continue;
      const [red, green, blue] = echarts.color.parse(color);
      const [x, y] = this.corner(cell).map((at) => at + size / 2);
      const fill = 3 * red + 6 * green + blue > 1300 ? INK : "#ffffff";
      const font = { fontSize, fontFamily: "sans-serif", align: "center", verticalAlign: "middle" };
      this.shapes.push({ type: "text", z: 10, silent: true, x, y, style: { text: label(cells.values[cell]), fill, ...font } });
    }
    option.graphic.find((shape) => shape.type === "image").style.image = canvas.toDataURL();
    this.extremes(cells, shown, label);
  }

  extremes({ values, lows, highs }, shown, label) {
    if (!shown.length) return void this.findings.push("No state on the colour scale has these values.");
    const [highest, lowest] = [1, -1].map((sign) => shown.reduce((a, b) => (sign * values[b] > sign * values[a] ? b : a)));
    if (values[highest] === values[lowest]) return void (shown.length > 1 && this.findings.push("The cells are all equal."));
    const end = (ends, cell) => (Number.isNaN(ends[cell]) ? values[cell] : ends[cell]);
    for (const [stamp, heading, cell] of [["highest", "▲ Highest", highest], ["lowest", "▽ Lowest", lowest]]) {
      if (stamp === "lowest" && this.map.readings[0].summed && values[cell] === 0) continue;
      const others = shown.filter((other) => end(lows, cell) <= end(highs, other) && end(highs, cell) >= end(lows, other)).length - 1;
      const count = counted(others, "other cell");
      const rivals = Number.isNaN(lows[cell]) ? `; ${count} may equal it` : `; its interval overlaps ${others === 1 ? "that" : "those"} of ${count}`;
      this.findings.push(`${heading}: ${cellName(this.map, cell)} at ${label(values[cell])}${others ? rivals : ""}.`);
      this.stamp(stamp, [cell]);
    }
  }

  tokens() {
    const values = new Map([...Object.entries(this.map.values ?? {}), ...this.chosen]);
    for (const { shapes, cell, mover, spentAt } of this.map.tokens ?? []) {
      const place = values.has(mover) ? values.get(mover).match(/^\((\d+), ?(\d+)\)$/)?.slice(1).map(Number) : cell;
      if (!place) continue;
      const spent = Object.entries(spentAt).some(([name, value]) => values.get(name) === value);
      const opacity = spent || (mover && !values.has(mover)) ? this.map.faint : 1;
      const [x, y] = this.corner(place[0] * this.map.columns + place[1]);
      this.shapes.push(...shapes.map((shape) => ({ ...shape, x, y, style: { ...shape.style, opacity } })));
    }
  }
}

/** The chart at the chosen values, which are those of its map's variables. */
function sliced(chart, chosen) {
  const map = chart.probes[0];
  const slice = new Slice(map, chosen);
  const option = structuredClone(chart.option);
  const free = Object.keys(map.readings[0].variables).filter((name) => !chosen.has(name));
  const pooled = slice.readings.some(({ states, lows }) => states.some((count, cell) => count > 1 && Number.isNaN(lows[cell])));
  const pooling = map.readings[0].summed ? `sum over ${free.join(", ")}` : `mean over ${free.join(", ")}, without any absorbing states`;
  const rest = pooled ? `. Each cell has the ${pooling}, which has no interval` : "";
  slice.findings.push(`At ${[...chosen].map((pair) => pair.join(" = ")).join(", ")}${rest}.`);
  slice.stamp("cross", slice.all.filter((cell) => slice.readings.some(({ absorbs }) => absorbs(cell))));
  if (map.scale) slice.heat(option);
  slice.arrows();
  slice.tokens();
  option.graphic = [...option.graphic.filter((shape) => !shape.sliced), ...slice.shapes];
  return { ...chart, option, findings: slice.findings };
}
