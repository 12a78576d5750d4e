schema_version: 4
name: Snow
canvas: {width: 640, height: 640}
timeline: {duration: 4, loop: true}
nodes:
  - type: particles
    id: far
    name: Far
    transform: {position: [-60, 335]}
    emission: {rate: 22}
    shape: {type: line, length: 860}
    particle: {lifetime: 10.5, speed: {min: 65, max: 95}, direction: -82, spread: 10, size: {min: 4, max: 9}}
    appearance: {images: ["builtin:circle"], color: "#c4def8", opacity: {min: 0.45, max: 1}}
    modifiers:
      noise: {strength: 30, range: 60, speed: 0.6}
  - type: particles
    id: near
    name: Near
    transform: {position: [-60, 360]}
    emission: {rate: 5}
    shape: {type: line, length: 800}
    particle: {lifetime: 7, speed: {min: 108, max: 150}, direction: -82, spread: 10, size: {min: 22, max: 52}, rotation: {min: 0, max: 60}, spin: {min: -50, max: 50}}
    appearance:
      images: ["builtin:snowflake"]
      random_color: {type: gradient, gradient: [{at: 0, value: "#5fa4ec"}, {at: 1, value: "#e2f0ff"}]}
    modifiers:
      noise: {strength: 50, range: 70, speed: 0.5}
  - type: particles
    id: close
    name: Out of focus
    transform: {position: [-90, 390]}
    emission: {rate: 0.75}
    shape: {type: line, length: 700}
    particle: {lifetime: 4, speed: {min: 200, max: 240}, direction: -82, spread: 8, size: {min: 46, max: 84}}
    appearance:
      images: ["builtin:bokeh"]
      color: "#8fc4ff"
      opacity: {min: 0.15, max: 0.35}
  - type: particles
    id: glints
    name: Glints
    emission: {rate: 2}
    shape: {type: rect, size: [580, 580]}
    particle: {lifetime: 0.7, speed: 80, direction: -82, size: {min: 22, max: 44}}
    appearance:
      images: ["builtin:spark"]
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
exports:
  - {name: snow, format: spine, position_error: 1}
editor:
  category: Nature
  settings:
    - {name: Amount, fields: [far.emission.rate]}
    - {name: Flakes, fields: [near.emission.rate]}
    - {name: Picture, fields: [near.appearance.images.0]}
    - {name: Direction, fields: [far.particle.direction, near.particle.direction, close.particle.direction]}
