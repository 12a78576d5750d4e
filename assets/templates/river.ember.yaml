schema_version: 4
name: River
canvas: {width: 768, height: 384}
timeline: {loop: true}
nodes:
  - type: image
    id: earth
    name: Earth
    image: "builtin:square"
    size: [768, 384]
    color: "#dcb878"
  - type: image
    id: bank
    name: Bank
    transform: {position: [0, 9]}
    image: "builtin:riverbed"
    size: [768, 384]
    color: "#b08a52"
  - type: image
    id: shore
    name: Shore
    image: builtin:riverbed
    size: [768, 384]
    color: "#c9a568"
    transform: {position: [0, -7]}
  - type: group
    id: river
    name: River
    mask: {node: bed, hide: true}
    children:
      - type: image
        id: water
        name: Water
        image: builtin:water
        size: [768, 384]
        tiles: [3, 2.2]
        flow: {map: "builtin:stream", strength: 64, phase_noise: 1}
      - type: image
        id: glints
        name: Glints
        image: builtin:dots
        size: [768, 384]
        tiles: [0.9, 0.7]
        flow: {map: "builtin:stream", strength: 84, phase_noise: 1}
      - type: image
        id: deep
        name: Deep water
        image: "builtin:riverbed"
        size: [768, 330]
        color: "#0a5cb870"
        styles: [{type: blur, radius: 16}]
      - type: image
        id: shadow
        name: Shadow of the bank
        image: builtin:square
        size: [768, 384]
        color: "#06407a48"
        mask: {node: sunlit, invert: true, hide: true}
      - type: image
        id: foam
        name: Foam
        image: builtin:square
        size: [768, 384]
        color: "#ffffffb0"
        mask: {node: open_water, invert: true, hide: true}
  - {type: image, id: bed, name: Bed, image: "builtin:riverbed", size: [768, 384]}
  - {type: image, id: sunlit, name: Sunlit water, image: "builtin:riverbed", size: [768, 384], transform: {position: [0, -12]}}
  - type: image
    id: open_water
    name: Open water
    transform: {position: [0, 5]}
    image: builtin:riverbed
    size: [768, 384]
    wave: {amplitude: 1.5, wavelength: 70, pinned: none, columns: 96, rows: 1, shading: 0}
  - type: image
    id: meadow
    name: Meadow
    image: "builtin:meadow"
    size: [768, 384]
  - {type: path, id: course, name: Course, points: [{position: [-420, 30], handle_out: [70, -30]}, {position: [-177, -61], handle_in: [-85, 0], handle_out: [130, 0]}, {position: [177, 61], handle_in: [-130, 0], handle_out: [85, 0]}, {position: [420, -30], handle_in: [-70, 30]}]}
  - type: particles
    id: leaves
    name: Leaves
    emission: {rate: 0.5}
    particle: {lifetime: 12, speed: 0, size: 30, rotation: 30, spin: 34}
    appearance:
      images: ["builtin:leaf"]
      color: "#ffb52e"
    modifiers:
      follow_path: {path: course}
      noise: {strength: 30, range: 60, speed: 0.3}
  - type: particles
    id: sparkles
    name: Sparkles
    emission: {rate: 9}
    shape: {type: path, path: course, jitter: [30, 44]}
    particle: {lifetime: 0.6, speed: 40, direction: 0, size: {min: 14, max: 34}}
    appearance:
      images: ["builtin:spark"]
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
exports:
  - {name: river, format: webp, quality: 90}
editor:
  category: Nature
  settings:
    - {name: Colour, fields: [water.color]}
    - {name: Speed, fields: [water.flow.strength]}
    - {name: Picture, fields: [water.image]}
