// APPS is JSON, from each project's name to its app's address. A project runs the tests in the folder that its first word names.
import process from "node:process";

export default {
  workers: 2,
  timeout: 120_000,
  fullyParallel: true,
  reporter: [["json", { outputFile: "results.json" }]],
  use: { launchOptions: { executablePath: process.env.BROWSER_PATH } },
  projects: Object.entries(JSON.parse(process.env.APPS)).map(([name, baseURL]) => ({
    name,
    testDir: name.split(" ")[0],
    use: { baseURL },
  })),
};
