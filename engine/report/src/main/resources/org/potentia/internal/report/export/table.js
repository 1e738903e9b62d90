// The whole table, a page of rows at a time. It is kept by column, so a million rows make no objects.

const PAGE_ROWS = 25;

const squeezed = (text) => text.toLowerCase().replace(/\s+/g, "");

const isNumber = (text) => text !== "" && !Number.isNaN(Number(text));

/** A column has each row's text, and its number or else the index of its text among the distinct ones. */
function readColumn({ name, numbers, numeric, texts, indices }) {
  if (numbers) {
    const keys = readNumbers(numbers);
    return { name, numeric: true, keys, text: (row) => (Number.isNaN(keys[row]) ? "" : rounded(keys[row])) };
  }
  const places = readWholes(indices);
  return { name, numeric, texts, places, text: (row) => texts[places[row]] };
}

/** Each row's rank, or NaN if it is empty. Numbers come first, and in text (2, 0) is before (10, 0). */
function ranksOf({ texts, places }) {
  const keys = texts.map((text) => (isNumber(text) ? Number(text) : text.replace(/\d+/g, (digits) => String.fromCharCode(48 + digits.length) + digits)));
  const compare = (a, b) => (typeof a !== typeof b ? (typeof a === "number" ? -1 : 1) : a < b ? -1 : a > b ? 1 : 0);
  const order = keys.map((_, i) => i).sort((i, j) => compare(keys[i], keys[j]));
  const ranks = new Float64Array(texts.length);
  order.forEach((place, rank) => (ranks[place] = texts[place] === "" ? NaN : rank));
  return places.map((place) => ranks[place]);
}

/** Tests rows by their texts in a column, trying each distinct one once. */
function textTest(column, test) {
  column.squeezed ??= column.texts.map(squeezed);
  const passes = Uint8Array.from(column.squeezed, test);
  return (row) => passes[column.places[row]];
}

const COMPARISONS = new Map([
  ["=", (a, b) => a === b],
  ["!=", (a, b) => a !== b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

/** A term is a column compared with a value, as in power>0.8, or else text that some name holds. */
function termTest(columns, term) {
  const [, name, sign, value] = term.match(/^(.+?)([!<>]?=|[<>])(.+)$/) ?? [];
  const column = columns.find((each) => squeezed(each.name) === name);
  if (!column) {
    const tests = columns.filter((each) => each.texts && !each.numeric).map((each) => textTest(each, (text) => text.includes(term)));
    return (row) => tests.some((test) => test(row));
  }
  const compare = COMPARISONS.get(sign);
  if (!column.texts) return (row) => compare(column.keys[row], Number(value));
  return textTest(column, (text) => (isNumber(value) ? compare(isNumber(text) ? Number(text) : NaN, Number(value)) : compare(text, value)));
}

function search(columns, rows, query) {
  // Spaces part the terms, but not within brackets or around a sign.
  const terms = query.replace(/\s*([!<>]?=|[<>])\s*/g, "$1").match(/(\([^)]*\)?|[^\s(&])+/g) ?? [];
  const tests = terms.map((term) => termTest(columns, squeezed(term)));
  return tests.length ? rows.filter((row) => tests.every((test) => test(row))) : rows;
}

/** The rows in a column's order, with empty cells last. The browser sorts plain numbers fastest. */
function sortedBy(column, descending) {
  const keys = (column.keys ??= ranksOf(column));
  const signed = keys.map((key) => (Number.isNaN(key) ? Infinity : descending ? -key : key));
  const order = signed.slice().sort();
  const taken = new Uint32Array(keys.length);
  const rows = new Uint32Array(keys.length);
  signed.forEach((key, row) => {
    let [first, end] = [0, order.length];
    while (first < end) {
      const middle = (first + end) >> 1;
      if (order[middle] < key) first = middle + 1;
      else end = middle;
    }
    rows[first + taken[first]++] = row;
  });
  return rows;
}

async function addTable(section, count) {
  const columns = [];
  for (let i = 0; i < count; i++) columns.push(readColumn(await unpack(`column-${i}`)));
  const [input, status, head, body, back, on] = ["input", "output", "thead tr", "tbody", "[name=back]", "[name=on]"].map((part) => section.querySelector(part));
  let ordered = new Uint32Array((columns[0].keys ?? columns[0].places).length).map((_, row) => row);
  let found, first;

  function show(from) {
    first = from;
    body.replaceChildren();
    for (const row of found.subarray(first, first + PAGE_ROWS)) {
      const line = append(body, "tr");
      for (const { text, numeric } of columns) append(line, "td", { textContent: text(row), className: numeric ? "number" : "" });
    }
    const [start, end] = [first + 1, first + body.children.length].map((row) => row.toLocaleString("en"));
    status.value = found.length ? `${start} to ${end} of ${counted(found.length, "row")}` : "No row matches";
    back.disabled = first === 0;
    on.disabled = first + PAGE_ROWS >= found.length;
  }

  input.oninput = () => {
    found = search(columns, ordered, input.value);
    show(0);
  };
  back.onclick = () => show(first - PAGE_ROWS);
  on.onclick = () => show(first + PAGE_ROWS);
  for (const column of columns) {
    const heading = append(head, "th", { className: column.numeric ? "number" : "" });
    append(heading, "button", { textContent: column.name, value: column.name }).onclick = () => {
      // Numbers start from the highest.
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : column.numeric;
      for (const other of head.children) other.ariaSort = null;
      heading.ariaSort = descending ? "descending" : "ascending";
      ordered = sortedBy(column, descending);
      input.oninput();
    };
  }
  input.oninput();
  section.hidden = false;
}
