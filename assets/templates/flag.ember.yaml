schema_version: 4
name: Flag
canvas: {width: 640, height: 640}
timeline: {duration: 2.4, loop: true}
nodes:
  - type: particles
    id: gusts
    name: Gusts
    transform: {position: [-270, -20], rotation: 90}
    emission: {rate: 2.5}
    shape: {type: line, length: 440}
    particle: {lifetime: 1, speed: {min: 460, max: 520}, direction: -90, spread: 4, size: {min: 7, max: 12}}
    appearance:
      color: "#bcd8f0"
      opacity: 0
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      turbulence: {strength: 130, size: 200, speed: 0.8}
      trail: {time: 0.45, segments: 20, width: 1, opacity_from: none, width_along: [{at: 0, value: 0, ease: ease_out}, {at: 0.25, value: 1}, {at: 1, value: 0}]}
  - type: image
    id: cloth
    name: Cloth
    transform: {position: [-226, 82]}
    image: builtin:banner
    pivot: [-0.5, 0]
    wave: {amplitude: 34, wavelength: 250, period: 1.2, direction: -30, columns: 48, rows: 24, roughness: 0.5, shading: 0.62}
  - type: image
    id: pole
    name: Pole
    transform: {position: [-218, -24]}
    image: builtin:pole
  - type: particles
    id: leaves
    name: Leaves
    transform: {position: [-290, -90], rotation: 90}
    emission: {rate: 3.75}
    shape: {type: line, length: 300}
    particle: {lifetime: 1.8, speed: {min: 250, max: 305}, direction: -88, spread: 10, size: {min: 24, max: 54}, rotation: {min: 0, max: 360}}
    appearance:
      images: ["builtin:leaf"]
      random_color: {type: palette, colors: ["#ffb52e", "#ff7a2e", "#b9d945"]}
      opacity_over_life: [{at: 0, value: 0}, {at: 0.12, value: 1}, {at: 0.85, value: 1}, {at: 1, value: 0}]
    modifiers:
      noise: {strength: 50, speed: 1.2}
      tumble: {speed: {min: 200, max: 400}}
  - type: particles
    id: glint
    name: Glint
    transform: {position: [-226, 262]}
    emission: {rate: 0, bursts: [{time: 0.6, count: 1}]}
    particle: {lifetime: 0.6, speed: 0, size: 96, spin: -90}
    appearance:
      images: ["builtin:spark"]
      color: "#fff6d0"
      size_over_life: [{at: 0, value: 0, ease: ease_out_cubic}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
exports:
  - {name: flag, format: sheet, fps: 20, scale: 0.5, max_pages: 1}
editor:
  category: Nature
  settings:
    - {name: Picture, fields: [cloth.image]}
    - {name: Strength, fields: [cloth.wave.amplitude]}
    - {name: Period, fields: [cloth.wave.period]}
    - {name: Leaves, fields: [leaves.emission.rate]}
