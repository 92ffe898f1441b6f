// Replays Recorder files side by side with the Recorder's own library, and prints whether each passed, as JSON.
import { PuppeteerRunnerExtension, createRunner, parse } from "@puppeteer/replay";
import { readFileSync } from "node:fs";
import process from "node:process";
import puppeteer from "puppeteer-core";

const browser = await puppeteer.launch({ executablePath: process.env.BROWSER_PATH, args: ["--no-sandbox"] });

async function replay(file) {
  const recording = parse(JSON.parse(readFileSync(file, "utf8")));
  const page = await (await browser.createBrowserContext()).newPage();
  const extension = new PuppeteerRunnerExtension(browser, page, { timeout: 30_000 });
  // A check that doesn't hold fails only when its time is up.
  const check = Object.assign(
    recording.steps.findLast((step) => step.type !== "customStep"),
    { timeout: 3000 },
  );
  let last;
  extension.beforeEachStep = async (step) => (last = step);
  const failure = (error) => (last === check ? "failed its check" : `${error} at ${JSON.stringify(last)}`);
  return (await createRunner(recording, extension)).run().then(() => "passed", failure);
}

console.log(JSON.stringify(await Promise.all(process.argv.slice(2).map(replay))));
await browser.close();
