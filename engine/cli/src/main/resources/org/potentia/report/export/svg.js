// Exports charts outside a browser. Nothing here waits, so ECharts' timers need not run.

function setTimeout() {}
function clearTimeout() {}

function escapeXml(value) {
  return String(value)
    .replace(/&/g, "&amp;")
    .replace(/</g, "&lt;")
    .replace(/>/g, "&gt;")
    .replace(/"/g, "&quot;")
    .replace(/[\ufffe\uffff]/g, "\ufffd");
}

// ECharts' own renderToSVGString leaves text unescaped.
function toXml(node) {
  var xml = "<" + node.tag;
  for (var key in node.attrs) {
    // Older editors know only SVG 1.1's name for a link.
    xml += " " + (key === "href" ? "xlink:href" : key) + '="' + escapeXml(node.attrs[key]) + '"';
  }
  var inside = escapeXml(node.text || "") + (node.children || []).map(toXml).join("");
  var sharp = node.tag === "image" ? ' image-rendering="optimizeSpeed" style="image-rendering:pixelated"' : "";
  return xml + sharp + ">" + inside + "</" + node.tag + ">\n";
}

function toSvg(json) {
  var instance = draw(JSON.parse(json), null);
  var tree = instance.getZr().painter.renderToVNode({ compress: true, useViewBox: true });
  instance.dispose();
  return toXml(tree);
}
