// Prints the seconds that Playwright takes for one click and one reading of the page. clicks.py gives the task.
import { chromium } from "playwright-core";

const { browser: executablePath, url, role, name, few, many, lastText } = JSON.parse(process.argv[2]);

// Deviate's browser has these too, and they save work on each frame.
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--in-process-gpu"] });
const page = await browser.newPage();

async function step(times) {
  for (let done = 0; done < times; done++) {
    await page.getByRole(role, { name, exact: true }).click();
    await page.locator("body").ariaSnapshot();
  }
}

// Deviate's timed flow also follows two short ones.
for (let warmUps = 0; warmUps < 3; warmUps++) {
  await page.goto(url);
  await step(few);
}
const start = performance.now();
await step(many - few);
const seconds = (performance.now() - start) / 1000;

await page.getByText(lastText).waitFor();
await browser.close();
console.log(seconds / (many - few));
