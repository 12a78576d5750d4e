schema_version: 4
name: Fire
canvas: {width: 384, height: 512}
timeline: {loop: true}
nodes:
  - {type: image, id: warmth, name: Warmth, transform: {position: [0, -90]}, image: "builtin:glow", size: [380, 330], color: "#ff5a1070"}
  - type: particles
    id: flames
    name: Flames
    transform: {position: [0, -140]}
    emission: {rate: 60}
    shape: {type: rect, size: [96, 10]}
    particle: {lifetime: {min: 0.7, max: 1.05}, speed: {min: 40, max: 110}, spread: 24, size: {min: 120, max: 165}, pivot: [0, -0.2], rotation: {min: -8, max: 8}}
    appearance:
      images: ["builtin:flame"]
      color_over_life: [{at: 0, value: "#ff9a1a"}, {at: 0.4, value: "#ff5a0f"}, {at: 1, value: "#c4160a"}]
      size_over_life: [{at: 0, value: 0.6, ease: ease_out}, {at: 0.2, value: 1, ease: ease_in_sine}, {at: 1, value: 0.1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.15, value: 0.9}, {at: 0.7, value: 0.8}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 400, direction: 90}
      turbulence: {strength: 60, size: 110, speed: 2, over_life: [{at: 0, value: 0}, {at: 0.6, value: 1}]}
  - type: particles
    id: core
    name: Core
    transform: {position: [0, -140]}
    emission: {rate: 44}
    shape: {type: rect, size: [60, 8]}
    particle: {lifetime: {min: 0.5, max: 0.8}, speed: {min: 30, max: 80}, spread: 16, size: {min: 80, max: 115}, pivot: [0, -0.2]}
    appearance:
      images: ["builtin:flame"]
      color_over_life: [{at: 0, value: "#fff8c8"}, {at: 0.4, value: "#ffe24a"}, {at: 1, value: "#ff9a1a"}]
      size_over_life: [{at: 0, value: 0.6, ease: ease_out}, {at: 0.25, value: 1, ease: ease_in_sine}, {at: 1, value: 0.15}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.2, value: 0.9}, {at: 0.6, value: 0.8}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 360, direction: 90}
      turbulence: {strength: 40, size: 110, speed: 2, over_life: [{at: 0, value: 0}, {at: 0.6, value: 1}]}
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
exports:
  - {name: fire, format: sheet, max_pages: 1}
