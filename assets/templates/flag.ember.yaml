schema_version: 4
name: Flag
canvas: {width: 640, height: 640}
timeline: {duration: 2.4, loop: true}
nodes:
  - type: image
    id: cloth
    name: Cloth
    transform: {position: [-212, 82]}
    image: builtin:banner
    pivot: [-0.5, 0]
    wave: {amplitude: 30, wavelength: 290, period: 1.2, direction: -24, columns: 48, rows: 24, roughness: 0.5, shading: 0.5}
  - type: image
    id: pole
    name: Pole
    transform: {position: [-218, -24]}
    image: builtin:pole
  - type: particles
    id: leaves
    name: Leaves
    transform: {position: [-290, -90], rotation: 90}
    emission: {rate: 2.5}
    shape: {type: line, length: 300}
    particle: {lifetime: 1.8, speed: {min: 260, max: 320}, direction: -88, spread: 10, size: {min: 26, max: 40}, rotation: {min: 0, max: 360}}
    appearance:
      images: ["builtin:leaf"]
      random_color: {type: palette, colors: ["#ffb52e", "#ff7a2e", "#b9d945"]}
      opacity_over_life: [{at: 0, value: 0}, {at: 0.12, value: 1}, {at: 0.85, value: 1}, {at: 1, value: 0}]
    modifiers:
      noise: {strength: 50, speed: 1.2}
      tumble: {speed: {min: 200, max: 400}}
exports:
  - {name: flag, format: sheet, fps: 20, scale: 0.5, max_pages: 1}
