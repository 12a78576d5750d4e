schema_version: 4
name: Fire
canvas: {width: 384, height: 512}
timeline: {loop: true}
nodes:
  - {type: image, id: warmth, name: Warmth, transform: {position: [0, -90]}, image: "builtin:glow", size: [380, 330], color: "#ff5a10a0"}
  - type: particles
    id: fumes
    name: Smoke
    transform: {position: [0, 10]}
    emission: {rate: 4}
    shape: {type: line, length: 50}
    particle: {lifetime: 1.5, speed: {min: 90, max: 120}, spread: 20, size: {min: 130, max: 170}, rotation: {min: 0, max: 360}, spin: {min: -40, max: 40}}
    appearance:
      images: ["builtin:smoke"]
      color: "#5a5058"
      size_over_life: [{at: 0, value: 0.5}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.35, value: 0.4}, {at: 1, value: 0}]
  - type: image
    id: wood
    name: Wood
    transform: {position: [0, -178]}
    image: "builtin:logs"
    size: [288, 101]
  - type: particles
    id: flames
    name: Flames
    transform: {position: [0, -160]}
    emission: {rate: 36}
    shape: {type: rect, size: [110, 10]}
    particle: {lifetime: {min: 0.55, max: 0.95}, speed: {min: 30, max: 80}, spread: 24, size: {min: 95, max: 165}, pivot: [0, -0.38], rotation: {min: -9, max: 9}}
    appearance:
      images: ["builtin:blaze"]
      flipbook: {type: grid}
      color_over_life: [{at: 0.1, value: "#ffa81c"}, {at: 0.35, value: "#ff7410"}, {at: 0.6, value: "#f5420c"}, {at: 1, value: "#c4160a"}]
      width_over_life: [{at: 0, value: 0.5, ease: ease_out}, {at: 0.2, value: 1}, {at: 1, value: 0.7}]
      height_over_life: [{at: 0, value: 0.25, ease: ease_out}, {at: 0.3, value: 1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.12, value: 1}]
    modifiers:
      gravity: {strength: 400, direction: 90}
      turbulence: {strength: 50, size: 110, speed: 2, over_life: [{at: 0, value: 0}, {at: 0.6, value: 1}]}
  - type: particles
    id: core
    name: Core
    transform: {position: [0, -164]}
    emission: {rate: 22}
    shape: {type: rect, size: [64, 10]}
    particle: {lifetime: {min: 0.4, max: 0.7}, speed: {min: 30, max: 80}, spread: 24, size: {min: 60, max: 112}, pivot: [0, -0.38], rotation: {min: -9, max: 9}}
    appearance:
      images: ["builtin:blaze"]
      flipbook: {type: grid}
      color_over_life: [{at: 0, value: "#fff8c8"}, {at: 0.45, value: "#ffe24a"}, {at: 1, value: "#ff9a1a"}]
      width_over_life: [{at: 0, value: 0.5, ease: ease_out}, {at: 0.2, value: 1}, {at: 1, value: 0.7}]
      height_over_life: [{at: 0, value: 0.25, ease: ease_out}, {at: 0.3, value: 1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.12, value: 1}]
    modifiers:
      gravity: {strength: 300, direction: 90}
      turbulence: {strength: 50, size: 110, speed: 2, over_life: [{at: 0, value: 0}, {at: 0.6, value: 1}]}
  - type: particles
    id: embers
    name: Embers
    transform: {position: [0, -90]}
    emission: {rate: 14}
    shape: {type: rect, size: [110, 40]}
    particle: {lifetime: {min: 0.9, max: 1.4}, speed: {min: 120, max: 210}, spread: 36, size: {min: 9, max: 17}}
    appearance:
      brightness: 1.5
      color_over_life: [{at: 0, value: "#ffd45e"}, {at: 1, value: "#ff4a12"}]
      size_over_life: [{at: 0.5, value: 1}, {at: 1, value: 0}]
      facing: velocity
    modifiers:
      turbulence: {strength: 70, size: 80, speed: 1}
      stretch: {time: 0.04}
tracks:
  - target: warmth.opacity
    keys: [{at: 0, value: 1, ease: ease_in_out_sine}, {at: 0.3, value: 0.8, ease: ease_in_out_sine}, {at: 0.55, value: 1, ease: ease_in_out_sine}, {at: 0.9, value: 0.75, ease: ease_in_out_sine}, {at: 1.2, value: 0.95, ease: ease_in_out_sine}, {at: 1.6, value: 0.8, ease: ease_in_out_sine}, {at: 2, value: 1}]
exports:
  - {name: fire, format: sheet, max_pages: 1}
editor:
  category: Nature
  settings:
    - {name: Colours, fields: [flames.appearance.color_over_life]}
    - {name: Core, fields: [core.appearance.color_over_life]}
    - {name: Amount, fields: [flames.emission.rate]}
    - {name: Speed, fields: [flames.particle.speed]}
    - {name: Embers, fields: [embers.emission.rate]}
