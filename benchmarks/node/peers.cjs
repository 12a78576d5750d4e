// node peers.cjs pixi|wintersky EFFECT.json WARM STEPS: steps an effect at 60 Hz, and prints times and statistics.
const [peer, file, warm, steps] = process.argv.slice(2);
const effect = JSON.parse(require("fs").readFileSync(file, "utf8"));

const peers = {
  pixi() {
    const { Container, Texture } = require("pixi.js");
    const { Emitter } = require("@pixi/particle-emitter");
    effect.behaviors.push({ type: "textureSingle", config: { texture: Texture.EMPTY } });
    const stage = new Container();
    const emitter = new Emitter(stage, effect);
    return { step: () => emitter.update(1 / 60), places: () => stage.children.map((p) => [p.x, -p.y]) };
  },
  async wintersky() {
    globalThis.Image = class {};
    // The CommonJS build of molangjs cannot be required, so Wintersky is handed its module.
    require.cache[require.resolve("molangjs")] = { loaded: true, exports: (await import("molangjs/dist/molang.esm.js")).default };
    const { Scene, Config, Emitter } = require("wintersky");
    const scene = new Scene({ tick_rate: 60, ground_collision: false });
    const emitter = new Emitter(scene, new Config(scene, effect));
    emitter.start();
    const places = () => emitter.particles.map((p) => [p.position.x * 100, p.position.y * 100]);
    return { step: () => emitter.tick(), places };
  },
};

async function main() {
  const { step, places } = await peers[peer]();
  const times = [];
  for (let i = 0; i < +warm + +steps; i++) {
    const start = performance.now();
    step();
    if (i >= +warm) times.push(performance.now() - start);
  }
  // The peers keep timers running, so the process must be ended, but only once the pipe has taken everything.
  process.stdout.write(JSON.stringify({ times, places: places() }) + "\n", () => process.exit(0));
}

main();
