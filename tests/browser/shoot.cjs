// Screenshots player.html at the frames of each job. compare.py runs it.
const { chromium } = require("playwright-core");

(async () => {
  const { browser: executablePath, address, jobs } = JSON.parse(process.argv[2]);
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  try {
    for (const job of jobs) {
      const page = await browser.newPage({ viewport: { width: job.width, height: job.height } });
      await page.goto(`${address}/player.html`);
      await page.evaluate((job) => start(job), job);
      for (const frame of job.frames) {
        await page.evaluate((frame) => show(frame), frame);
        await page.screenshot({ path: `${job.shots}/${frame}.png` });
      }
      await page.close();
    }
  } finally {
    await browser.close();
  }
})();
