// The controls, and the address that keeps their positions.

const main = document.querySelector("main");
const nav = document.querySelector("nav");
const STEP_MILLISECONDS = 500;

/** The values that each of some names has: numbers in order, and anything else as it came. */
function gather(pairs) {
  const values = new Map();
  for (const [name, value] of pairs) values.set(name, (values.get(name) ?? new Set()).add(value));
  return [...values].map(([name, all]) => [name, [...all].sort((a, b) => a - b || 0)]);
}

function addSlider(name, values, start, choose) {
  const label = append(nav, "label", { textContent: name });
  const slider = append(label, "input", { type: "range", name, max: values.length - 1, value: Math.max(0, values.indexOf(start)) });
  const output = append(label, "output");
  slider.oninput = () => choose((output.value = slider.ariaValueText = values[slider.value]));
  slider.oninput();
  return slider;
}

function addPlayer(slider) {
  const buttons = append(nav, "span");
  const [back, play, on] = [["back", "◀ Back"], ["play", "Play"], ["on", "Step ▶"]].map(([name, textContent]) => append(buttons, "button", { name, textContent }));
  let timer;
  function move(by) {
    slider.valueAsNumber += by;
    slider.oninput();
  }
  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }
  back.onclick = () => (stop(), move(-1));
  on.onclick = () => (stop(), move(1));
  play.onclick = () => {
    if (timer) return stop();
    if (slider.value === slider.max) move(-slider.max);
    play.textContent = "Pause";
    timer = setInterval(() => (move(1), slider.value === slider.max && stop()), STEP_MILLISECONDS);
  };
}

/** A variable's control, whose first choice is all of its values. */
function addChoice(name, values, start, choose) {
  const select = append(append(nav, "label", { textContent: name }), "select", { name });
  for (const textContent of ["all", ...values]) append(select, "option", { textContent });
  select.selectedIndex = values.indexOf(start) + 1;
  select.onchange = () => choose(values[select.selectedIndex - 1]);
  select.onchange();
}

/** A page within a notebook's frame has no address of its own. */
function keepInAddress(pairs) {
  if (location.protocol === "about:" || !pairs.length) return;
  try {
    history.replaceState(null, "", `#${new URLSearchParams(pairs)}`);
  } catch {
    // Browsers limit how often an address changes, and sandboxes forbid it.
  }
}

function listFacts(facts) {
  for (const [key, value] of Object.entries(facts)) {
    append(document.querySelector("dl"), "dt", { textContent: key });
    append(document.querySelector("dl"), "dd", { textContent: typeof value === "object" ? JSON.stringify(value) : value });
  }
}

async function start() {
  const [title, facts, figures] = await unpack("contents");
  const [warnings, given, columns] = await unpack("setup");
  document.title = document.querySelector("h1").textContent = title;
  listFacts(facts);
  for (const textContent of warnings) append(document.getElementById("warnings"), "li", { textContent });
  let views = 0;
  const shows = figures.map((figure) => {
    const show = addFigure(main, figure, views);
    views += figure.settings.length;
    return show;
  });
  const positions = new Map();
  const values = new Map();
  // A variable may be named like a setting.
  const keyOf = (name) => (positions.has(name) ? `var_${name}` : name);
  // One update at a time, so a slider that is dragged skips the positions it has left.
  let pending = 0;
  let updates = Promise.resolve();
  function update() {
    main.ariaBusy = "true";
    pending++;
    updates = updates.then(async () => {
      if (--pending > 0) return;
      await Promise.all(shows.map((show) => show(positions, values)));
      document.getElementById("missing").hidden = !main.firstElementChild?.hidden || !warnings.length;
      keepInAddress([...positions, ...[...values].map(([name, value]) => [keyOf(name), value])]);
      refreshTip();
      main.ariaBusy = String(pending > 0);
    });
  }
  const address = new Map(location.hash ? new URLSearchParams(location.hash.slice(1)) : Object.entries(given));
  for (const [name, all] of gather(figures.flatMap((figure) => figure.settings.flatMap(Object.entries)))) {
    const slider = addSlider(name, all, address.get(name), (value) => (positions.set(name, value), update()));
    if (name === "step") addPlayer(slider);
  }
  const choices = figures.flatMap(({ variables }) => Object.entries(variables).flatMap(([name, all]) => all.map((value) => [name, value])));
  for (const [name, all] of gather(choices)) {
    addChoice(name, all, address.get(keyOf(name)), (value) => (value === undefined ? values.delete(name) : values.set(name, value), update()));
  }
  addEventListener("hashchange", () => location.reload());
  update();
  await updates;
  if (columns) await addTable(document.getElementById("table"), columns);
}

start();
