schema_version: 4
name: Reward panel
canvas: {width: 640, height: 640}
timeline: {name: idle, duration: 3, loop: true}
nodes:
  - type: group
    id: back
    name: Behind the panel
    transform: {position: [0, 30]}
    children:
      - type: image
        id: halo
        name: Halo
        image: "builtin:glow"
        size: [640, 600]
        color: "#ffb02e"
      - type: shape
        id: rays
        name: Rays
        size: [580, 580]
        form: {type: rays, count: 24, width: 0.4}
        fill: {form: radial, gradient: [{at: 0.62, value: "#ffffff", ease: ease_out}, {at: 1, value: "#ffffff00"}]}
        color: "#ffb02e"
  - type: group
    id: panel
    name: Panel
    transform: {position: [0, -16]}
    children:
      - type: shape
        id: frame
        name: Frame
        size: [372, 372]
        form: {type: rect, corner_radius: 44}
        fill: {gradient: [{at: 0, value: "#ffe875"}, {at: 0.5, value: "#ffc027"}, {at: 1, value: "#e8860c"}]}
        styles: [{type: outline, width: 4, color: "#5c2c06"}, {type: shadow, offset: [0, -10], radius: 9, color: "#14062880"}]
        style_space: node
      - type: shape
        id: face
        name: Face
        size: [344, 344]
        form: {type: rect, corner_radius: 31}
        fill: {form: radial, gradient: [{at: 0, value: "#ffffff"}, {at: 1, value: "#7a7aa0"}]}
        stroke: {width: 3, color: "#5c2c06"}
        color: "#6a45e6"
      - type: group
        id: prize
        name: Prize
        transform: {position: [0, 28]}
        children:
          - type: image
            id: light
            name: Light
            image: "builtin:burst"
            size: [330, 330]
            color: "#ffe9a0"
          - type: image
            id: icon
            name: Picture
            image: "builtin:coin"
            size: [136, 136]
      - type: shape
        id: plate
        name: Plate
        transform: {position: [0, -110]}
        size: [260, 72]
        form: {type: rect, corner_radius: 36}
        color: "#140a3ca0"
      - type: text
        id: amount
        name: Amount
        transform: {position: [0, -110]}
        text: "+{}"
        font_size: 54
        outline: 4
        outline_color: "#5c2c06"
        fill: {gradient: [{at: 0.05, value: "#fffbe0"}, {at: 0.45, value: "#ffdc4a"}, {at: 0.55, value: "#ffb01a"}, {at: 0.95, value: "#ff8a14"}]}
        counter: {value: 1250, group: ",", steps: 20}
      - type: group
        id: banner
        name: Banner
        transform: {position: [0, 176]}
        children:
          - type: shape
            id: tails
            name: Tails
            transform: {position: [0, -20]}
            form: {type: path, closed: true, points: [{position: [-258, 32]}, {position: [258, 32]}, {position: [234, 0]}, {position: [258, -32]}, {position: [-258, -32]}, {position: [-234, 0]}]}
            fill: {gradient: [{at: 0, value: "#c0203c"}, {at: 1, value: "#8c1030"}]}
            stroke: {width: 4, color: "#4a0818"}
          - type: shape
            id: ribbon
            name: Ribbon
            size: [416, 80]
            form: {type: rect, corner_radius: 14}
            fill: {gradient: [{at: 0, value: "#ff8a8a"}, {at: 0.12, value: "#ff4a5e"}, {at: 0.86, value: "#e0243f"}, {at: 0.9, value: "#b0152f"}]}
            stroke: {width: 4, color: "#4a0818"}
          - type: text
            id: title
            name: Title
            transform: {position: [0, 3]}
            text: REWARD
            font_size: 56
            outline: 5
            outline_color: "#7a0c24"
            fill: {gradient: [{at: 0.4, value: "#ffffff"}, {at: 1, value: "#ffe2a8"}]}
            entrance: {start: 0.36, stagger: 0.035, offset: [0, -24], scale: [0.4, 0.4]}
      - type: particles
        id: twinkles
        name: Twinkles
        transform: {position: [0, 30]}
        plays_in: [idle, in]
        emission: {rate: 5}
        shape: {type: ring, radius: 100, thickness: 70}
        particle: {lifetime: 0.7, speed: 10, size: {min: 22, max: 52}}
        appearance:
          images: ["builtin:glint"]
          color: "#fff2b8"
          size_over_life: [{at: 0, value: 0, ease: ease_out}, {at: 0.3, value: 1, ease: ease_in_out}, {at: 1, value: 0}]
  - type: particles
    id: shock
    name: Shock ring
    transform: {position: [0, 12]}
    plays_in: [in]
    emission: {rate: 0, start: 0.52, bursts: [{count: 1}]}
    particle: {lifetime: 0.5, speed: 0, size: 560}
    appearance:
      images: ["builtin:shockwave"]
      color: "#ffe27a"
      size_over_life: [{at: 0, value: 0.2, ease: ease_out_quart}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.15, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: stars
    name: Stars
    transform: {position: [0, 12]}
    plays_in: [in]
    emission: {rate: 0, start: 0.52, bursts: [{count: 14}]}
    shape: {type: ring, radius: 50, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.6, max: 1}, speed: {min: 600, max: 1250}, size: {min: 18, max: 44}, spin: {min: -300, max: 300}, damping: 5}
    appearance:
      images: ["builtin:medal"]
      random_color: {type: palette, colors: ["#ffd23f", "#ff6b8a", "#5fd8ff"]}
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
    modifiers:
      gravity: {strength: 300}
  - type: particles
    id: flash
    name: Flash
    transform: {position: [0, 12]}
    plays_in: [in]
    emission: {rate: 0, start: 0.5, bursts: [{count: 1}]}
    particle: {lifetime: 0.28, speed: 0, size: 620}
    appearance:
      images: ["builtin:flare"]
      color: "#fff6d0"
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
tracks:
  - target: rays.transform.rotation
    keys: [{at: 0, value: 0}, {at: 3, value: -30}]
  - target: light.transform.rotation
    keys: [{at: 0, value: 0, ease: ease_in_out_sine}, {at: 1.5, value: 24, ease: ease_in_out_sine}, {at: 3, value: 0}]
  - target: halo.opacity
    keys: [{at: 0, value: 1, ease: ease_in_out_sine}, {at: 1.5, value: 0.75, ease: ease_in_out_sine}, {at: 3, value: 1}]
  - target: icon.transform.position
    keys: [{at: 0, value: [0, 0], ease: ease_in_out_sine}, {at: 0.75, value: [0, 7], ease: ease_in_out_sine}, {at: 1.5, value: [0, 0], ease: ease_in_out_sine}, {at: 2.25, value: [0, 7], ease: ease_in_out_sine}, {at: 3, value: [0, 0]}]
animations:
  - name: in
    duration: 1.6
    into: idle
    markers: [{time: 0.52, name: reveal}, {time: 1.25, name: counted}]
    tracks:
      - target: panel.transform.scale
        keys: [{at: 0, value: [0, 0], ease: ease_out_cubic}, {at: 0.2, value: [1.06, 1.14], ease: ease_in_out}, {at: 0.32, value: [1.02, 0.95], ease: ease_in_out}, {at: 0.46, value: [1, 1]}]
      - target: banner.transform.scale
        keys: [{at: 0.16, value: [0, 0.6], ease: ease_out_back}, {at: 0.46, value: [1, 1]}]
      - target: prize.transform.scale
        keys: [{at: 0.42, value: [0, 0], ease: ease_out_cubic}, {at: 0.58, value: [1.4, 1.4], ease: ease_in_out}, {at: 0.72, value: [0.92, 0.92], ease: ease_in_out}, {at: 0.86, value: [1, 1]}]
      - target: back.transform.scale
        keys: [{at: 0.46, value: [0, 0], ease: ease_out_quart}, {at: 1, value: [1, 1]}]
      - target: rays.transform.rotation
        keys: [{at: 0, value: 50, ease: ease_out}, {at: 0.9, value: 7}, {at: 1.6, value: 0}]
      - target: amount.transform.scale
        keys: [{at: 0.55, value: [0, 0], ease: ease_out_back}, {at: 0.7, value: [1, 1]}, {at: 1.2, value: [1, 1], ease: ease_out}, {at: 1.3, value: [1.25, 1.25], ease: ease_in_out}, {at: 1.5, value: [1, 1]}]
      - target: amount.counter.progress
        keys: [{at: 0.6, value: 0, ease: ease_out}, {at: 1.25, value: 1}]
  - name: out
    duration: 0.7
    after: idle
    tracks:
      - target: panel.transform.scale
        keys: [{at: 0, value: [1, 1], ease: ease_out}, {at: 0.14, value: [1.08, 1.08], ease: ease_in_cubic}, {at: 0.4, value: [0, 0]}]
      - target: back.transform.scale
        keys: [{at: 0, value: [1, 1], ease: ease_in_back}, {at: 0.36, value: [0, 0]}]
      - target: rays.transform.rotation
        keys: [{at: 0, value: 0, ease: ease_in}, {at: 0.4, value: -20}]
      - target: twinkles.appearance.opacity
        keys: [{at: 0.1, value: 1}, {at: 0.3, value: 0}]
exports:
  - {name: reward-panel, format: spine, max_pages: 1, max_bones: 60, max_texture: 10, max_draw_calls: 2}
editor:
  category: Rewards
  settings:
    - {name: Text, fields: [title.text]}
    - {name: Amount, fields: [amount.counter.value]}
    - {name: Picture, fields: [icon.image]}
    - {name: Colour, fields: [face.color]}
    - {name: Light, fields: [halo.color, rays.color]}
