schema_version: 4
name: Big win
canvas: {width: 768, height: 768}
timeline:
  duration: 3.6
  markers: [{time: 0.55, name: impact}, {time: 3.15, name: leaving}]
nodes:
  - type: group
    id: back
    name: Behind the title
    transform: {position: [0, 30]}
    children:
      - type: image
        id: halo
        name: Halo
        image: "builtin:glow"
        size: [760, 700]
        color: "#ff5a1f"
      - type: shape
        id: rays
        name: Rays
        size: [700, 700]
        form: {type: rays, count: 14, width: 0.5}
        fill: {form: radial, gradient: [{at: 0.2, value: "#ffffffe0"}, {at: 1, value: "#ffffff00"}]}
        color: "#ff5a1f"
      - type: image
        id: shafts
        name: Shafts
        image: "builtin:burst"
        size: [720, 720]
        color: "#ffd75e"
  - type: particles
    id: shock
    name: Shock ring
    emission: {rate: 0, start: 0.55, bursts: [{count: 1, shots: 2, interval: 0.13}]}
    particle: {lifetime: 0.6, speed: 0, size: 760}
    appearance:
      images: ["builtin:shockwave"]
      color: "#ffcf5a"
      size_over_life: [{at: 0, value: 0.2, ease: ease_out_quart}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.15, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: coins
    name: Coin fountain
    transform: {position: [0, -90]}
    emission: {rate: 34, start: 0.55, duration: 1.6, bursts: [{count: 14}]}
    shape: {type: line, length: 120}
    particle: {lifetime: 1.4, speed: {min: 900, max: 1330}, spread: 33, size: {min: 36, max: 74}, rotation: {min: -40, max: 40}}
    appearance:
      images: ["builtin:coin"]
      size_over_life: [{at: 0, value: 0.3, ease: ease_out}, {at: 0.15, value: 1}, {at: 0.8, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 2050}
      flip: {speed: {min: 300, max: 640}, phase: {min: 0, max: 360}}
  - type: particles
    id: gems
    name: Gem fountain
    transform: {position: [0, -90]}
    emission: {rate: 0, start: 0.55, duration: 1.6}
    particle: {lifetime: 1.4, speed: {min: 950, max: 1300}, spread: 40, size: {min: 44, max: 66}, spin: {min: -260, max: 260}}
    appearance:
      images: ["builtin:gem"]
      random_color: {type: palette, colors: ["#ff4d7a", "#43d9ff", "#63f08a"]}
      size_over_life: [{at: 0, value: 0.3, ease: ease_out}, {at: 0.15, value: 1}, {at: 0.8, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 2050}
  - type: particles
    id: needles
    name: Needles
    emission: {rate: 0, start: 0.55, bursts: [{count: 14}]}
    shape: {type: ring, radius: 130, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.3, max: 0.5}, speed: {min: 900, max: 1600}, spread: 10, size: {min: 90, max: 170}, damping: 6.5}
    appearance:
      images: ["builtin:needle"]
      color: "#fff2b8"
      facing: velocity
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: group
    id: title
    name: Title
    transform: {position: [0, 20], rotation: 4}
    children:
      - type: text
        id: tier_edge
        name: Tier's edge
        transform: {position: [0, 96]}
        text: BIG
        font_size: 130
        color: "#4a0c1e"
        outline: 17
        outline_color: "#4a0c1e"
        entrance: {stagger: 0.07, duration: 0.28, offset: [0, 70], scale: [0, 0], rotation: -25, opacity: 1}
      - type: text
        id: tier
        name: Tier
        transform: {position: [0, 102]}
        text: BIG
        font_size: 130
        outline: 8
        outline_color: "#ff5a1f"
        fill: {gradient: [{at: 0.35, value: "#ffffff"}, {at: 1, value: "#ffe08a"}]}
        entrance: {stagger: 0.07, duration: 0.28, offset: [0, 70], scale: [0, 0], rotation: -25, opacity: 1}
      - type: text
        id: word
        name: Word
        transform: {position: [0, -44]}
        text: WIN
        font_size: 200
        outline: 3
        outline_color: "#fff6c8"
        fill: {gradient: [{at: 0.05, value: "#fffbe0"}, {at: 0.45, value: "#ffdc4a"}, {at: 0.55, value: "#ffb01a"}, {at: 0.95, value: "#ff8a14"}]}
        style_space: node
        styles:
          - {type: outline, width: 9, color: "#c43c0a"}
          - {type: shadow, offset: [0, -10], radius: 0, color: "#8a1c10"}
          - {type: outline, width: 7, color: "#4a0c1e"}
      - type: particles
        id: twinkles
        name: Twinkles
        emission: {rate: 7, start: 0.8, duration: 1.9}
        shape: {type: rect, size: [400, 260]}
        particle: {lifetime: 0.45, speed: 0, size: {min: 60, max: 130}, spin: 60}
        appearance:
          images: ["builtin:spark"]
          size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: flash
    name: Flash
    transform: {position: [0, -24]}
    emission: {rate: 0, start: 0.53, bursts: [{count: 1}]}
    particle: {lifetime: 0.34, speed: 0, size: 760, height: 330}
    appearance:
      images: ["builtin:flare"]
      color: "#fff6d0"
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
tracks:
  - target: word.transform.scale
    keys: [{at: 0.38, value: [1.8, 1.8], ease: ease_in_cubic}, {at: 0.55, value: [0.92, 0.76], ease: ease_out}, {at: 0.68, value: [1.06, 1.12], ease: ease_in_out}, {at: 0.84, value: [1, 1]}]
  - target: word.opacity
    keys: [{at: 0.38, value: 0}, {at: 0.47, value: 1}]
  - target: title.transform.scale
    keys: [{at: 0.84, value: [1, 1], ease: ease_in_out_sine}, {at: 1.4, value: [1.06, 1.06], ease: ease_in_out_sine}, {at: 2, value: [1, 1], ease: ease_in_out_sine}, {at: 2.6, value: [1.06, 1.06], ease: ease_in_out_sine}, {at: 3.15, value: [1, 1], ease: ease_in_back}, {at: 3.5, value: [0, 0]}]
  - target: back.transform.scale
    keys: [{at: 0, value: [0, 0], ease: ease_out}, {at: 0.3, value: [0.45, 0.45], ease: ease_in}, {at: 0.53, value: [0.3, 0.3], ease: ease_out_quart}, {at: 0.9, value: [1, 1]}, {at: 3.15, value: [1, 1], ease: ease_in}, {at: 3.5, value: [0, 0]}]
  - target: rays.transform.rotation
    keys: [{at: 0, value: 0}, {at: 3.6, value: -70}]
  - target: shafts.transform.rotation
    keys: [{at: 0, value: 0}, {at: 3.6, value: 50}]
exports:
  - name: big
    format: spine
    max_pages: 1
    max_bones: 190
    max_texture: 10
    max_draw_calls: 2
    variants:
      - {name: mega, set: [Tier=MEGA, "Colour=#e02fc0", Coins=48, Gems=4]}
      - {name: epic, set: [Tier=EPIC, "Colour=#2f7bff", Coins=62, Gems=12]}
editor:
  category: Rewards
  settings:
    - {name: Tier, fields: [tier.text, tier_edge.text]}
    - {name: Text, fields: [word.text]}
    - {name: Colour, fields: [halo.color, rays.color, tier.outline_color]}
    - {name: Coins, fields: [coins.emission.rate]}
    - {name: Gems, fields: [gems.emission.rate]}
    - {name: Picture, fields: [coins.appearance.images.0]}
