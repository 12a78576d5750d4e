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
    appearance: {images: ["builtin:circle"], color: "#bcd9f7", opacity: {min: 0.4, max: 0.85}}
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
      random_color: {type: gradient, gradient: [{at: 0, value: "#9ccbf7"}, {at: 1, value: "#e6f3ff"}]}
    modifiers:
      noise: {strength: 50, range: 70, speed: 0.5}
exports:
  - {name: snow, format: spine, position_error: 1}
