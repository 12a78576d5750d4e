schema_version: 4
name: Smoke
canvas: {width: 448, height: 576}
timeline: {duration: 3, loop: true}
nodes:
  - type: particles
    id: veil
    name: Veil
    transform: {position: [-40, -200]}
    emission: {rate: 4}
    particle: {lifetime: 3, speed: {min: 120, max: 150}, spread: 30, size: {min: 280, max: 340}, rotation: {min: 0, max: 360}, spin: {min: -24, max: 24}, damping: 0.25}
    appearance:
      images: ["builtin:smoke"]
      color: "#8a90a0"
      size_over_life: [{at: 0, value: 0.3}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.4, value: 0.4, ease: ease_in_out_sine}, {at: 1, value: 0}]
    modifiers:
      wind: {strength: 16}
  - type: particles
    id: smoke
    name: Smoke
    transform: {position: [-40, -230]}
    emission: {rate: 14}
    shape: {type: circle, radius: 10}
    particle: {lifetime: {min: 2.6, max: 3.2}, speed: {min: 130, max: 170}, spread: 20, size: {min: 230, max: 320}, rotation: {min: -30, max: 30}, spin: {min: -16, max: 16}, damping: 0.25}
    appearance:
      images: ["builtin:billow"]
      flipbook: {type: grid, columns: 2, rows: 2, rate: 0, random_start: true}
      random_color: {type: gradient, gradient: [{at: 0, value: "#9298a8"}, {at: 1, value: "#d4d8e2"}]}
      color_over_life: [{at: 0, value: "#6c6670"}, {at: 0.45, value: "#ffffff"}]
      size_over_life: [{at: 0, value: 0.2, ease: ease_out_sine}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.05, value: 1}, {at: 0.45, value: 0.85, ease: ease_in_out_sine}, {at: 1, value: 0}]
    modifiers:
      wind: {strength: 20}
      turbulence: {strength: 20, size: 190}
  - type: particles
    id: ash
    name: Ash
    transform: {position: [-40, -220]}
    emission: {rate: 5}
    particle: {lifetime: {min: 1.4, max: 2.4}, speed: {min: 130, max: 220}, spread: 36, size: {min: 7, max: 15}, spin: {min: -300, max: 300}, damping: 0.4}
    appearance:
      images: ["builtin:shards"]
      flipbook: {type: grid, columns: 2, rows: 2, rate: 0, random_start: true}
      color_over_life: [{at: 0, value: "#ffb040"}, {at: 0.3, value: "#e0501a"}, {at: 0.6, value: "#4a4650"}]
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      turbulence: {strength: 60, size: 120}
exports:
  - {name: smoke, format: sheet, fps: 15, max_pages: 1}
editor:
  category: Nature
  settings:
    - {name: Colour, fields: [smoke.appearance.color]}
    - {name: Amount, fields: [smoke.emission.rate]}
    - {name: Speed, fields: [smoke.particle.speed]}
    - {name: Wind, fields: [smoke.modifiers.wind.strength]}
