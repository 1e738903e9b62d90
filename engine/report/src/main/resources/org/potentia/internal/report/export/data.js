// Reads what Page.java and Packed.java wrote. Users' text enters the page only as textContent.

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

function readWholes({ length, least, bytes }) {
  const ranks = decode(bytes);
  const wholes = new Float64Array(length);
  for (let i = 0; i < length; i++) {
    let excess = 0;
    for (let at = ranks.length - length + i; at >= 0; at -= length) excess = 256 * excess + ranks[at];
    wholes[i] = least + excess;
  }
  return wholes;
}

function readNumbers(packed) {
  const [numbers, decimals, known] = [packed.units, packed.decimals, packed.known].map(readWholes);
  for (let i = 0; i < numbers.length; i++) {
    numbers[i] = known[i] ? numbers[i] / (decimals[i] === 6 ? 1e6 : 10 ** decimals[i]) : NaN;
  }
  return numbers;
}

/** A number with the digits that were kept of it. */
function rounded(number) {
  const size = Math.abs(number);
  if (size >= 1e9) return String(Number(number.toPrecision(15)));
  return size === 0 || size >= 1e-3 ? number.toFixed(6) : number.toExponential(3);
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}
