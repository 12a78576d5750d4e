schema_version: 4
name: Torch
canvas: {width: 256, height: 512}
timeline: {duration: 1.6, fps: 20, loop: true}
nodes:
  - {type: image, id: warmth, name: Warmth, transform: {position: [0, -20]}, image: "builtin:glow", size: [250, 300], color: "#ff6a1460"}
  - type: fluid
    id: flame
    name: Flame
    transform: {position: [0, 72]}
    size: [224, 368]
    cells: 92
    detail: 3
    sources: [{node: wick, hide: true, density: 0.7, heat: 1.25, flicker: 0.6, jet: [0, 130], expansion: 3}]
    buoyancy: 900
    swirl: 1
    turbulence: 3000
    turbulence_size: 20
    turbulence_rate: 7.5
    damping: 2.6
    fade: 1.6
    cooling: 4.2
    feather: 56
    smoke: [{at: 0.08, value: "#6a605c00"}, {at: 0.45, value: "#564e4c80"}]
    flame: [{at: 0.15, value: "#b0180000"}, {at: 0.25, value: "#ec4008d0"}, {at: 0.42, value: "#ff8a14"}, {at: 0.68, value: "#ffcf42"}, {at: 1, value: "#fff6c8"}]
    glow: 0.15
    children:
      - {type: image, id: wick, name: Wick, transform: {position: [0, -142]}, image: "builtin:circle", size: [84, 52]}
      - {type: wind, id: draught, name: Draught, strength: 520, direction: 90, gust: 0.2, affects: [flame]}
  - type: particles
    id: embers
    name: Embers
    transform: {position: [0, -40]}
    emission: {rate: 12.5}
    shape: {type: rect, size: [70, 30]}
    particle: {lifetime: {min: 0.6, max: 1}, speed: {min: 20, max: 70}, spread: 120, size: {min: 7, max: 12}}
    appearance:
      brightness: 1.5
      color_over_life: [{at: 0, value: "#ffd45e"}, {at: 1, value: "#ff4a12"}]
      size_over_life: [{at: 0.4, value: 1}, {at: 1, value: 0}]
    modifiers:
      drift: {fluid: flame, share: {min: 0.5, max: 0.8}}
  - {type: image, id: torch, name: Torch, transform: {position: [0, -156]}, image: "builtin:torch"}
exports:
  - {name: torch, format: sheet, scale: 0.7, max_pages: 1, max_texture: 8, alpha: premultiplied}
  - {name: flame, format: sheet, only: [flame], fps: 10, page_size: 1024, max_pages: 1, max_texture: 8, motion_vectors: true}
editor:
  category: Nature
  settings:
    - {name: Colours, fields: [flame.flame]}
    - {name: Wind, fields: [draught.direction]}
    - {name: Embers, fields: [embers.emission.rate]}
    - {name: Picture, fields: [torch.image]}
