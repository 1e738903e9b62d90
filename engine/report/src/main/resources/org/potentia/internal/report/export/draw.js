// How every chart looks and is drawn, in the page and in the files alike.

var INK = "#222222";

var AXIS = {
  nameLocation: "middle",
  nameTextStyle: { color: INK, fontSize: 14 },
  axisLine: { show: true, onZero: false, lineStyle: { color: "#555555" } },
  axisTick: { show: true, alignWithLabel: true },
  axisLabel: { color: INK, fontSize: 12, hideOverlap: true },
  splitLine: { lineStyle: { color: "#ebebeb" } },
};

var THEME = {
  animation: false,
  backgroundColor: "#ffffff",
  textStyle: { fontFamily: "sans-serif" },
  valueAxis: AXIS,
  logAxis: AXIS,
  categoryAxis: AXIS,
  legend: { orient: "vertical", itemWidth: 32, itemHeight: 7, itemGap: 12, textStyle: { color: INK } },
  line: { symbol: "circle", emphasis: { disabled: true } },
  scatter: { progressive: 0 },
  graph: { lineStyle: { color: "#666666", width: 1.4, opacity: 1 }, emphasis: { disabled: true } },
};

// Thousands of polygons as one shape, each a list of x, y, x, y, ….
echarts.graphic.registerShape(
  "polygons",
  echarts.graphic.extendShape({
    shape: { polygons: [] },
    buildPath: function (path, shape) {
      shape.polygons.forEach(function (points) {
        path.moveTo(points[0], points[1]);
        for (var i = 2; i < points.length; i += 2) {
          path.lineTo(points[i], points[i + 1]);
        }
        path.closePath();
      });
    },
  })
);

/** Draws a chart in an element, or with none for export, and returns the ECharts instance. */
function draw(chart, element) {
  var size = { width: chart.width, height: chart.height, renderer: "svg", ssr: !element };
  var instance = echarts.init(element, THEME, size);
  instance.setOption(chart.option);
  return instance;
}
