schema_version: 4
name: Burning title
canvas: {width: 768, height: 448}
timeline: {duration: 3, fps: 20}
nodes:
  - {type: wipe, id: front, name: Burning front, transform: {position: [0, -110], rotation: 14}, length: 700, start: 0.5, duration: 1.4, roughness: 34, grain: 22}
  - {type: wipe, id: catching, name: Catching front, transform: {position: [0, -110], rotation: 14}, length: 700, start: 0.05, duration: 1.4, roughness: 34, grain: 22}
  - type: text
    id: title
    name: Title
    transform: {position: [0, -110]}
    text: INFERNO
    font_size: 132
    fill: {gradient: [{at: 0.1, value: "#ffffff"}, {at: 0.5, value: "#f0d0a8"}, {at: 0.95, value: "#d87840"}]}
    color: "#ffd27a"
    outline: 6
    outline_color: "#7a1c0c"
    dissolve: {wipe: front, edge: 0.3, edge_color: "#5a1406"}
  - type: fluid
    id: fire
    name: Fire
    size: [768, 448]
    cells: 160
    detail: 2
    sources: [{node: fuel, hide: true, density: 0.9, heat: 1.15, flicker: 0.7, jet: [0, 160], expansion: 1}]
    buoyancy: 1000
    swirl: 1.2
    turbulence: 3000
    turbulence_size: 22
    turbulence_rate: 7
    damping: 2.2
    prewarm: 0.8
    fade: 1.5
    cooling: 3.6
    feather: 96
    smoke: [{at: 0.04, value: "#7a706c00"}, {at: 0.3, value: "#5e5654a0"}, {at: 0.8, value: "#342c2ce0"}]
    flame: [{at: 0.15, value: "#b0180000"}, {at: 0.25, value: "#ec4008d0"}, {at: 0.42, value: "#ff8a14"}, {at: 0.68, value: "#ffcf42"}, {at: 1, value: "#fff6c8"}]
    glow: 0.15
    children:
      - {type: image, id: fuel, name: Fuel, transform: {position: [0, -110]}, image: "builtin:square", size: [760, 220], dissolve: {wipe: catching, reveal: true}, mask: {node: title}}
      - {type: wind, id: draught, name: Draught, strength: 420, direction: 88, gust: 0.2, affects: [fire]}
  - type: particles
    id: embers
    name: Embers
    transform: {position: [0, -110]}
    emission: {rate: 0, bursts: [{count: 170}]}
    shape: {type: text, text: INFERNO, font_size: 132, wipe: front}
    particle: {lifetime: {min: 0.6, max: 1.3}, speed: {min: 20, max: 80}, spread: 150, size: {min: 6, max: 13}}
    appearance:
      brightness: 1.5
      color_over_life: [{at: 0, value: "#ffd45e"}, {at: 1, value: "#ff4a12"}]
      size_over_life: [{at: 0.4, value: 1}, {at: 1, value: 0}]
    modifiers:
      drift: {fluid: fire, share: {min: 0.4, max: 0.8}}
exports:
  - {name: burning-title, format: sheet, fps: 16, max_pages: 1, max_texture: 16}
editor:
  category: Magic
  settings:
    - {name: Text, fields: [title.text, embers.shape.text]}
    - {name: Colour, fields: [title.color]}
    - {name: Colours, fields: [fire.flame]}
    - {name: Embers, fields: [embers.emission.bursts.0.count]}
