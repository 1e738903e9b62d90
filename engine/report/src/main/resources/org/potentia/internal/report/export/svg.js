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

var LAYERS = 8;

// A shape for each of a thousand dots takes seconds here, so they are drawn as a few shapes. Dots
// of different shapes still darken where they overlap.
function inLayers(series) {
  if (series.type !== "scatter" || series.data.length < 20 * LAYERS) return [series];
  var layers = [];
  for (var i = 0; i < LAYERS; i++) {
    layers.push(Object.assign({}, series, { large: true, largeThreshold: 1, data: [] }));
  }
  series.data.forEach(function (dot, index) {
    layers[index % LAYERS].data.push(dot.value);
  });
  return layers;
}

function toSvg(json) {
  var chart = JSON.parse(json);
  chart.option.series = [].concat.apply([], (chart.option.series || []).map(inLayers));
  var instance = draw(chart, null);
  var tree = instance.getZr().painter.renderToVNode({ compress: true, useViewBox: true });
  instance.dispose();
  return toXml(tree);
}
