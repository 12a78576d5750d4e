schema_version: 4
name: Coins to wallet
canvas: {width: 640, height: 640}
timeline: {duration: 1.2}
nodes:
  - type: particles
    id: flash
    name: Flash
    transform: {position: [-90, -110]}
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.4, speed: 0, size: 400}
    appearance:
      color_over_life: [{at: 0, value: "#fff3b0"}, {at: 0.4, value: "#ffb02e"}]
      size_over_life: [{at: 0, value: 0.35, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.15, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: shock
    name: Shock ring
    transform: {position: [-90, -110]}
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.32, speed: 0, size: 360}
    appearance:
      images: ["builtin:shockwave"]
      color: "#ffc94a"
      size_over_life: [{at: 0, value: 0.1, ease: ease_out_cubic}, {at: 1, value: 1}]
      opacity_over_life: [{at: 0.2, value: 1, ease: ease_out}, {at: 1, value: 0}]
  - type: particles
    id: shafts
    name: Shafts
    transform: {position: [-90, -110]}
    emission: {rate: 0, bursts: [{count: 1}]}
    particle: {lifetime: 0.36, speed: 0, size: 420, spin: 60}
    appearance:
      images: ["builtin:burst"]
      color: "#ffe27a"
      size_over_life: [{at: 0, value: 0.4, ease: ease_out_cubic}, {at: 0.22, value: 1, ease: ease_in}, {at: 1, value: 0}]
  - type: particles
    id: coins
    name: Coins
    transform: {position: [-90, -110]}
    emission: {rate: 0, bursts: [{count: 12}]}
    shape: {type: circle, radius: 18, aim: outward, spacing: even}
    particle:
      lifetime: 1
      speed: {min: 600, max: 1500}
      spread: 16
      size: {min: 56, max: 66}
      rotation: {min: -20, max: 20}
      damping: 10
    appearance:
      images: ["builtin:coin"]
      size_over_life: [{at: 0, value: 0.3, ease: ease_out_back}, {at: 0.2, value: 1}, {at: 0.5, value: 1}, {at: 1, value: 0.8}]
    modifiers:
      flip: {speed: {min: 560, max: 860}, phase: {min: 0, max: 360}}
      trail:
        time: 0.11
        segments: 8
        width: 0.6
        color_along: [{at: 0, value: "#ffe27a"}, {at: 1, value: "#ff8a1f"}]
        opacity_along: [{at: 0, value: 0.9}, {at: 1, value: 0}]
    triggers: [{when: arrival, emit: sparks, count: 4}]
  - type: attractor
    id: wallet
    name: Wallet
    transform: {position: [196, 200]}
    radius: 12
    must_arrive: true
    movable: true
    approach:
      type: timed
      duration: 0.34
      ease: ease_in
      arc: 0.16
      side: left
      keep_velocity: true
      schedule: {first: 0.64, last: 1}
    affects: [coins]
    children:
      - {type: image, id: purse, name: Wallet picture, image: "builtin:wallet", size: [128, 112]}
      - type: text
        id: total
        name: Total
        transform: {position: [0, 84]}
        text: "{}"
        font_size: 40
        color: "#ffe27a"
        outline: 4
        outline_color: "#5a2d0c"
        counter: {value: 0, group: ",", count: {when: arrival, node: wallet, each: 10}}
  - type: particles
    id: sparks
    name: Sparks
    emission: {rate: 0}
    shape: {type: circle, radius: 26, edge: true, aim: outward}
    particle: {lifetime: {min: 0.13, max: 0.19}, speed: {min: 300, max: 620}, size: {min: 40, max: 72}, damping: 8}
    appearance:
      images: ["builtin:spark"]
      color_over_life: [{at: 0, value: "#ffffff"}, {at: 0.6, value: "#ffc233"}]
      size_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0}]
tracks:
  - target: purse.transform.scale
    restart_on: {when: arrival, node: wallet}
    keys: [{at: 0, value: [1.24, 1.12], ease: ease_out}, {at: 0.07, value: [1.04, 1.14], ease: ease_in_out}, {at: 0.16, value: [1, 1]}]
  - target: total.transform.scale
    restart_on: {when: arrival, node: wallet}
    keys: [{at: 0, value: [1.3, 1.3], ease: ease_out}, {at: 0.16, value: [1, 1]}]
exports:
  - {name: coins, format: spine, max_bones: 60, page_size: 1024, max_pages: 1}
editor:
  category: Rewards
  settings:
    - {name: Picture, fields: [coins.appearance.images.0]}
    - {name: Amount, fields: [coins.emission.bursts.0.count]}
    - {name: Speed, fields: [coins.particle.speed]}
    - {name: Target, fields: [wallet.transform.position]}
    - {name: Each, fields: [total.counter.count.each]}
