schema_version: 4
name: Button light
canvas: {width: 448, height: 224}
timeline: {name: idle, duration: 2, fps: 24, loop: true}
nodes:
  - type: shape
    id: ripple
    name: Ripple
    plays_in: [press]
    size: [308, 108]
    form: {type: rect, corner_radius: 38}
    fill: null
    stroke: {width: 6, color: "#ffc233"}
    opacity: 0
  - type: particles
    id: stars
    name: Stars
    plays_in: [press]
    emission: {rate: 0, start: 0.1, bursts: [{count: 12}]}
    shape: {type: rect, size: [270, 70], edge: true, aim: outward, spacing: even}
    particle: {lifetime: {min: 0.3, max: 0.4}, speed: {min: 350, max: 620}, size: {min: 20, max: 38}, spin: {min: -200, max: 200}, damping: 8}
    appearance:
      images: ["builtin:glint"]
      color: "#ffc233"
      size_over_life: [{at: 0.35, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: group
    id: button
    name: Button
    children:
      - type: shape
        id: aura
        name: Aura
        size: [304, 104]
        form: {type: rect, corner_radius: 36}
        color: "#ffc233"
        styles: [{type: blur, radius: 11}]
        style_space: node
      - type: image
        id: face
        name: Face
        image: "builtin:button"
        size: [300, 100]
      - type: text
        id: label
        name: Label
        transform: {position: [0, 5]}
        text: CLAIM
        font_size: 48
        outline: 4
        outline_color: "#17611a"
        styles: [{type: shadow, offset: [0, -3], radius: 0, color: "#12400f"}]
        style_space: node
      - type: path
        id: edge
        name: Edge
        closed: true
        points:
          - {position: [-118, 49], handle_in: [-17, 0]}
          - {position: [118, 49], handle_out: [17, 0]}
          - {position: [149, 18], handle_in: [0, 17]}
          - {position: [149, -18], handle_out: [0, -17]}
          - {position: [118, -49], handle_in: [17, 0]}
          - {position: [-118, -49], handle_out: [-17, 0]}
          - {position: [-149, -18], handle_in: [0, -17]}
          - {position: [-149, 18], handle_out: [0, 17]}
      - type: group
        id: runner
        name: Running light
        children:
          - {type: image, id: head_glow, name: Glow, path_motion: {path: edge, offset: 0.14, orient: true}, image: "builtin:glow", size: [120, 70], color: "#ffc233"}
          - {type: image, id: tail_7, name: Tail 7, path_motion: {path: edge, offset: 0.013, orient: true}, image: "builtin:glow", size: [72, 12], color: "#ffb01a"}
          - {type: image, id: tail_6, name: Tail 6, path_motion: {path: edge, offset: 0.034, orient: true}, image: "builtin:glow", size: [72, 15], color: "#ffb01a"}
          - {type: image, id: tail_5, name: Tail 5, path_motion: {path: edge, offset: 0.055, orient: true}, image: "builtin:glow", size: [72, 18], color: "#ffc233"}
          - {type: image, id: tail_4, name: Tail 4, path_motion: {path: edge, offset: 0.076, orient: true}, image: "builtin:glow", size: [72, 21], color: "#ffd75e"}
          - {type: image, id: tail_3, name: Tail 3, path_motion: {path: edge, offset: 0.097, orient: true}, image: "builtin:glow", size: [72, 24], color: "#ffe27a"}
          - {type: image, id: tail_2, name: Tail 2, path_motion: {path: edge, offset: 0.118, orient: true}, image: "builtin:glow", size: [72, 27], color: "#fff2b8"}
          - {type: image, id: tail_1, name: Tail 1, path_motion: {path: edge, offset: 0.139, orient: true}, image: "builtin:glow", size: [72, 30], color: "#ffffff"}
          - {type: image, id: head_spark, name: Spark, path_motion: {path: edge, offset: 0.16}, image: "builtin:spark", size: [92, 92]}
      - type: shape
        id: white
        name: Flash
        plays_in: [press]
        size: [298, 98]
        form: {type: rect, corner_radius: 31}
        opacity: 0
tracks:
  - target: button.transform.scale
    keys: [{at: 0, value: [1, 1], ease: ease_in_out_sine}, {at: 1, value: [1.04, 1.04], ease: ease_in_out_sine}, {at: 2, value: [1, 1]}]
  - target: aura.opacity
    keys: [{at: 0, value: 0.5, ease: ease_in_out_sine}, {at: 1, value: 1, ease: ease_in_out_sine}, {at: 2, value: 0.5}]
animations:
  - name: press
    duration: 0.5
    after: idle
    into: idle
    set: [runner.time.speed=4]
    markers: [{time: 0.1, name: click}]
    tracks:
      - target: button.transform.scale
        keys: [{at: 0, value: [1, 1], ease: ease_out_cubic}, {at: 0.08, value: [0.94, 0.84], ease: ease_out}, {at: 0.2, value: [1.06, 1.12], ease: ease_in_out}, {at: 0.34, value: [0.99, 0.97], ease: ease_in_out}, {at: 0.5, value: [1, 1]}]
      - target: aura.opacity
        keys: [{at: 0, value: 0.5}, {at: 0.1, value: 1}, {at: 0.5, value: 0.5}]
      - target: white.opacity
        keys: [{at: 0.05, value: 0}, {at: 0.1, value: 0.7, ease: ease_out}, {at: 0.3, value: 0}]
      - target: ripple.transform.scale
        keys: [{at: 0.08, value: [0.95, 0.9], ease: ease_out_cubic}, {at: 0.5, value: [1.3, 1.8]}]
      - target: ripple.opacity
        keys: [{at: 0.07, value: 0}, {at: 0.1, value: 1, ease: ease_out}, {at: 0.48, value: 0}]
exports:
  - {name: button, format: spine, max_pages: 1, max_bones: 32, max_texture: 2.5, max_draw_calls: 2}
editor:
  category: Interface
  settings:
    - {name: Text, fields: [label.text]}
    - {name: Picture, fields: [face.image]}
    - {name: Colour, fields: [aura.color, head_glow.color, stars.appearance.color, ripple.stroke.color]}
    - {name: Amount, fields: [stars.emission.bursts.0.count]}
