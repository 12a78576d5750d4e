schema_version: 4
name: River
canvas: {width: 768, height: 384}
timeline: {loop: true}
nodes:
  - type: image
    id: bank
    name: Bank
    image: builtin:riverbed
    size: [768, 384]
    color: "#c9a265"
    transform: {position: [0, 17]}
  - type: image
    id: shore
    name: Shore
    image: builtin:riverbed
    size: [768, 384]
    color: "#f0d59a"
    transform: {position: [0, -15]}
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
        id: shadow
        name: Shadow of the bank
        image: builtin:square
        size: [768, 384]
        color: "#06407a70"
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
exports:
  - {name: river, format: webp, quality: 90}
