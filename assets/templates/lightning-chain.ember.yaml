schema_version: 4
name: Lightning chain
canvas: {width: 768, height: 448}
timeline:
  duration: 1.8
  markers: [{time: 0.3, name: hit}, {time: 0.42, name: hit}, {time: 0.54, name: hit}]
nodes:
  - type: particles
    id: glows
    name: Glows
    emission: {rate: 0}
    particle: {lifetime: 0.62, speed: 0, size: 280}
    appearance:
      color: "#3f7dff"
      opacity_over_life: [{at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: rings
    name: Rings
    emission: {rate: 0}
    particle: {lifetime: 0.36, speed: 0, size: 250}
    appearance:
      images: ["builtin:shockwave"]
      color: "#3f7dff"
      size_over_life: [{at: 0, value: 0.2, ease: ease_out_quart}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.15, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: group
    id: first
    name: First tile
    transform: {position: [-240, -60]}
    children:
      - type: group
        id: first_piece
        name: Piece
        children:
          - type: image
            id: first_tile
            name: Tile
            image: "builtin:tile"
            size: [116, 116]
            color: "#ff5a78"
          - type: image
            id: first_gem
            name: Gem
            transform: {position: [0, 3]}
            image: "builtin:gem"
            size: [66, 66]
          - type: shape
            id: first_white
            name: White-out
            size: [112, 112]
            form: {type: rect, corner_radius: 26}
      - type: particles
        id: first_shards
        name: Shards
        emission: {rate: 0, start: 0.92, bursts: [{count: 9}]}
        shape: {type: ring, radius: 26, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.4, max: 0.65}, speed: {min: 260, max: 620}, size: {min: 30, max: 60}, rotation: {min: 0, max: 360}, spin: {min: -400, max: 400}, damping: 5}
        appearance:
          images: ["builtin:shards"]
          color: "#ff5a78"
          flipbook: {type: grid, columns: 2, rows: 2, rate: 0, random_start: true}
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 600}
      - type: particles
        id: first_hit
        name: Hits
        emission: {rate: 0, start: 0.3, bursts: [{count: 1, shots: 2, interval: 0.62}]}
        particle: {lifetime: 0.18, speed: 0, size: 230, rotation: {min: 0, max: 360}}
        appearance:
          images: ["builtin:impact"]
          size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
        triggers: [{when: birth, emit: glows, count: 1}, {when: birth, emit: rings, count: 1}, {when: birth, emit: sparks, count: 7}]
  - type: group
    id: second
    name: Second tile
    transform: {position: [0, 70]}
    children:
      - type: group
        id: second_piece
        name: Piece
        children:
          - type: image
            id: second_tile
            name: Tile
            image: "builtin:tile"
            size: [116, 116]
            color: "#ffc233"
          - type: image
            id: second_gem
            name: Gem
            transform: {position: [0, 3]}
            image: "builtin:gem"
            size: [66, 66]
          - type: shape
            id: second_white
            name: White-out
            size: [112, 112]
            form: {type: rect, corner_radius: 26}
      - type: particles
        id: second_shards
        name: Shards
        emission: {rate: 0, start: 1.04, bursts: [{count: 9}]}
        shape: {type: ring, radius: 26, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.4, max: 0.65}, speed: {min: 260, max: 620}, size: {min: 30, max: 60}, rotation: {min: 0, max: 360}, spin: {min: -400, max: 400}, damping: 5}
        appearance:
          images: ["builtin:shards"]
          color: "#ffc233"
          flipbook: {type: grid, columns: 2, rows: 2, rate: 0, random_start: true}
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 600}
      - type: particles
        id: second_hit
        name: Hits
        emission: {rate: 0, start: 0.42, bursts: [{count: 1, shots: 2, interval: 0.62}]}
        particle: {lifetime: 0.18, speed: 0, size: 230, rotation: {min: 0, max: 360}}
        appearance:
          images: ["builtin:impact"]
          size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
        triggers: [{when: birth, emit: glows, count: 1}, {when: birth, emit: rings, count: 1}, {when: birth, emit: sparks, count: 7}]
  - type: group
    id: third
    name: Third tile
    transform: {position: [240, -50]}
    children:
      - type: group
        id: third_piece
        name: Piece
        children:
          - type: image
            id: third_tile
            name: Tile
            image: "builtin:tile"
            size: [116, 116]
            color: "#4fd870"
          - type: image
            id: third_gem
            name: Gem
            transform: {position: [0, 3]}
            image: "builtin:gem"
            size: [66, 66]
          - type: shape
            id: third_white
            name: White-out
            size: [112, 112]
            form: {type: rect, corner_radius: 26}
      - type: particles
        id: third_shards
        name: Shards
        emission: {rate: 0, start: 1.16, bursts: [{count: 9}]}
        shape: {type: ring, radius: 26, aim: outward, spacing: even}
        particle: {lifetime: {min: 0.4, max: 0.65}, speed: {min: 260, max: 620}, size: {min: 30, max: 60}, rotation: {min: 0, max: 360}, spin: {min: -400, max: 400}, damping: 5}
        appearance:
          images: ["builtin:shards"]
          color: "#4fd870"
          flipbook: {type: grid, columns: 2, rows: 2, rate: 0, random_start: true}
          size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
        modifiers:
          gravity: {strength: 600}
      - type: particles
        id: third_hit
        name: Hits
        emission: {rate: 0, start: 0.54, bursts: [{count: 1, shots: 2, interval: 0.62}]}
        particle: {lifetime: 0.18, speed: 0, size: 230, rotation: {min: 0, max: 360}}
        appearance:
          images: ["builtin:impact"]
          size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
        triggers: [{when: birth, emit: glows, count: 1}, {when: birth, emit: rings, count: 1}, {when: birth, emit: sparks, count: 7}]
  - type: particles
    id: charge
    name: Charge
    transform: {position: [-240, -60]}
    emission: {rate: 50, duration: 0.16}
    shape: {type: ring, radius: 120, aim: inward}
    particle: {lifetime: 0.16, speed: 520, spread: 0, size: {min: 40, max: 70}}
    appearance:
      images: ["builtin:needle"]
      color: "#3f7dff"
      facing: velocity
      size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: group
    id: bolts
    name: Bolts
    children:
      - {type: lightning, id: first_bolt, name: First bolt, source: first, target: second, rate: 15, width: 7, glow: 40, glow_color: "#3f7dff", blend: normal, detail: 4, roughness: 0.34}
      - {type: lightning, id: second_bolt, name: Second bolt, source: second, target: third, rate: 15, width: 7, glow: 40, glow_color: "#3f7dff", blend: normal, detail: 4, roughness: 0.34, seed: 3}
  - type: particles
    id: sparks
    name: Sparks
    emission: {rate: 0}
    shape: {type: ring, radius: 30, aim: outward}
    particle: {lifetime: {min: 0.2, max: 0.42}, speed: {min: 400, max: 900}, size: {min: 26, max: 60}, damping: 7}
    appearance:
      images: ["builtin:needle"]
      color_over_life: [{at: 0.2, value: "#ffffff"}, {at: 0.8, value: "#6fb4ff"}]
      facing: velocity
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 500}
tracks:
  - target: first_piece.transform.scale
    keys: [{at: 0.02, value: [1, 1], ease: ease_out}, {at: 0.30, value: [0.84, 0.84], ease: ease_out}, {at: 0.37, value: [1.2, 1.2], ease: ease_in_out}, {at: 0.55, value: [1.04, 1.04], ease: ease_in}, {at: 0.90, value: [1.2, 1.2]}, {at: 0.94, value: [0, 0]}]
  - target: first_piece.transform.rotation
    keys: [{at: 0.30, value: 0}, {at: 0.36, value: 8}, {at: 0.44, value: -6}, {at: 0.52, value: 5}, {at: 0.60, value: -5}, {at: 0.68, value: 6}, {at: 0.76, value: -7}, {at: 0.84, value: 8}, {at: 0.90, value: 0}]
  - target: first_white.opacity
    keys: [{at: 0.29, value: 0}, {at: 0.30, value: 1, ease: ease_out}, {at: 0.52, value: 0.1, ease: ease_in}, {at: 0.90, value: 1}]
  - target: second_piece.transform.scale
    keys: [{at: 0.40, value: [1, 1], ease: ease_out}, {at: 0.42, value: [0.84, 0.84], ease: ease_out}, {at: 0.49, value: [1.2, 1.2], ease: ease_in_out}, {at: 0.67, value: [1.04, 1.04], ease: ease_in}, {at: 1.02, value: [1.2, 1.2]}, {at: 1.06, value: [0, 0]}]
  - target: second_piece.transform.rotation
    keys: [{at: 0.42, value: 0}, {at: 0.48, value: 8}, {at: 0.56, value: -6}, {at: 0.64, value: 5}, {at: 0.72, value: -5}, {at: 0.80, value: 6}, {at: 0.88, value: -7}, {at: 0.96, value: 8}, {at: 1.02, value: 0}]
  - target: second_white.opacity
    keys: [{at: 0.41, value: 0}, {at: 0.42, value: 1, ease: ease_out}, {at: 0.64, value: 0.1, ease: ease_in}, {at: 1.02, value: 1}]
  - target: third_piece.transform.scale
    keys: [{at: 0.52, value: [1, 1], ease: ease_out}, {at: 0.54, value: [0.84, 0.84], ease: ease_out}, {at: 0.61, value: [1.2, 1.2], ease: ease_in_out}, {at: 0.79, value: [1.04, 1.04], ease: ease_in}, {at: 1.14, value: [1.2, 1.2]}, {at: 1.18, value: [0, 0]}]
  - target: third_piece.transform.rotation
    keys: [{at: 0.54, value: 0}, {at: 0.60, value: 8}, {at: 0.68, value: -6}, {at: 0.76, value: 5}, {at: 0.84, value: -5}, {at: 0.92, value: 6}, {at: 1.00, value: -7}, {at: 1.08, value: 8}, {at: 1.14, value: 0}]
  - target: third_white.opacity
    keys: [{at: 0.53, value: 0}, {at: 0.54, value: 1, ease: ease_out}, {at: 0.76, value: 0.1, ease: ease_in}, {at: 1.14, value: 1}]
  - target: first_bolt.progress
    keys: [{at: 0.33, value: 0}, {at: 0.42, value: 1}]
  - target: first_bolt.opacity
    keys: [{at: 0.6, value: 1}, {at: 0.66, value: 0.5}, {at: 0.7, value: 1}, {at: 0.92, value: 1}, {at: 1.02, value: 0}]
  - target: second_bolt.progress
    keys: [{at: 0.45, value: 0}, {at: 0.54, value: 1}]
  - target: second_bolt.opacity
    keys: [{at: 0.72, value: 1}, {at: 0.78, value: 0.5}, {at: 0.82, value: 1}, {at: 1.04, value: 1}, {at: 1.14, value: 0}]
exports:
  - {name: lightning-chain, format: spine, page_size: 1024, max_pages: 1, max_bones: 120, max_texture: 4.2, max_draw_calls: 2}
editor:
  category: Impacts
  settings:
    - {name: Colour, fields: [first_bolt.glow_color, second_bolt.glow_color, glows.appearance.color, rings.appearance.color, charge.appearance.color]}
    - {name: Width, fields: [first_bolt.width, second_bolt.width]}
    - {name: Forks, fields: [first_bolt.forks, second_bolt.forks]}
    - {name: Speed, fields: [first_bolt.rate, second_bolt.rate]}
    - {name: Picture, fields: [first_gem.image, second_gem.image, third_gem.image]}
