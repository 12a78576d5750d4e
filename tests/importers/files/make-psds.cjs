// Writes panel.psd and repainted.psd with ag-psd, a writer that shares no code with our reader.
const { writePsdBuffer } = require("ag-psd");
const { writeFileSync } = require("fs");

const px = (value) => ({ units: "Pixels", value });
const rgb = (r, g, b) => ({ r, g, b });
const block = (left, top, width, height, color) => {
  const data = new Uint8ClampedArray(width * height * 4).map((_, i) => [...color, 255][i % 4]);
  return { left, top, right: left + width, bottom: top + height, imageData: { width, height, data } };
};
const layer = (id, name, place, color, more) => ({ id, name, ...block(...place, color), ...more });
const knot = (x, y) => ({ linked: false, points: [x, y, x, y, x, y] });
const on = { enabled: true, present: true, opacity: 1, blendMode: "normal" };
const stops = [0, 1].map((location) => ({ location, midpoint: 0.5, opacity: 1, color: rgb(255 * location, 0, 0) }));

function layers(again) {
  const shadow = { ...on, color: rgb(0, 0, 0), useGlobalLight: false, angle: 90, size: px(0), choke: px(0) };
  const coin = again
    ? layer(4, "金币", [22, 10, 14, 8], [255, 128, 0])
    : layer(4, "金币", [20, 10, 10, 10], [255, 255, 0]);
  const gem = layer(5, again ? "Jewel" : "Gem", [again ? 44 : 40, 10, 10, 10], [0, 255, 0], { opacity: 0.6 });
  const button = layer(6, "Button", [10, 40, 30, 10], [255, 255, 255], {
    effects: {
      dropShadow: [{ ...shadow, distance: px(again ? 6 : 4) }],
      stroke: [{ ...on, size: px(2), position: "outside", fillType: "color", color: rgb(255, 0, 0) }],
    },
  });
  const note = layer(15, "Note", [110, 70, 5, 5], [9, 9, 9]);
  return [
    layer(1, "Back", [-10, 0, 140, 80], [0, 0, 128]),
    { id: 3, name: "Icons", children: again ? [gem, coin, note] : [coin, gem] },
    button,
    layer(7, "Shine", [0, 40, 20, 10], [0, 255, 255], { clipping: true }),
    layer(8, "Light", [60, 10, 10, 10], [100, 0, 0], { blendMode: "linear dodge" }),
    layer(9, "Masked", [80, 10, 20, 10], [255, 0, 255], { mask: { ...block(80, 10, 10, 10, [255, 255, 255]), defaultColor: 0 } }),
    {
      id: 10, name: "Window", mask: { ...block(60, 30, 10, 10, [0, 0, 0]), defaultColor: 255 },
      children: [layer(11, "View", [60, 30, 20, 10], [200, 200, 200])],
    },
    layer(12, "Hidden", [0, 0, 120, 80], [255, 0, 0], { hidden: true }),
    { id: 13, name: "Levels", adjustment: { type: "invert" } },
    layer(14, "Star", [90, 50, 10, 10], [255, 255, 255], {
      blendMode: "hue",
      effects: {
        outerGlow: { ...on, blendMode: "screen", color: rgb(0, 255, 0), size: px(4), choke: px(0) },
        bevel: { enabled: true, present: true, size: px(3) },
      },
    }),
    layer(16, "Cut", [50, 60, 20, 10], [255, 255, 255], {
      vectorMask: { paths: [{ open: false, operation: "combine", knots: [knot(50, 60), knot(70, 60), knot(50, 70)] }] },
    }),
    layer(17, "Ramp", [10, 64, 20, 10], [0, 255, 0], {
      effects: {
        gradientOverlay: [{ ...on, type: "linear", angle: 0, scale: 1, gradient: { name: "", type: "solid", colorStops: stops, opacityStops: stops } }],
        stroke: [{ ...on, size: px(1), position: "inside", fillType: "color", color: rgb(0, 255, 255) }],
      },
    }),
    ...(again ? [layer(20, "Badge", [110, 0, 10, 10], [1, 2, 3])] : [note, layer(18, "Old", [0, 0, 4, 4], [5, 5, 5])]),
  ];
}

for (const [name, again] of [["panel", false], ["repainted", true]]) {
  writeFileSync(`${__dirname}/${name}.psd`, writePsdBuffer({ width: 120, height: 80, children: layers(again) }));
}
