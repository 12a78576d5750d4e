schema_version: 4
name: Smoke
canvas: {width: 448, height: 576}
timeline: {duration: 3, loop: true}
nodes:
  - type: particles
    id: smoke
    name: Smoke
    transform: {position: [-40, -230]}
    emission: {rate: 14}
    shape: {type: circle, radius: 10}
    particle: {lifetime: {min: 2.6, max: 3.2}, speed: {min: 130, max: 170}, spread: 14, size: {min: 220, max: 290}, rotation: {min: 0, max: 360}, spin: {min: -30, max: 30}, damping: 0.25}
    appearance:
      images: ["builtin:smoke"]
      random_color: {type: gradient, gradient: [{at: 0, value: "#767c8c"}, {at: 1, value: "#b4b9c6"}]}
      size_over_life: [{at: 0, value: 0.2, ease: ease_out_sine}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0, value: 0}, {at: 0.08, value: 0.85, ease: ease_in_out_sine}, {at: 1, value: 0}]
    modifiers:
      wind: {strength: 20}
      turbulence: {strength: 20, size: 190}
exports:
  - {name: smoke, format: sheet, fps: 15, max_pages: 1}
