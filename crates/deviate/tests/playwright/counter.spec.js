import { expect, test } from "@playwright/test";

test("use the counter", async ({ page }) => {
  const said = page.getByTestId("said");
  await page.goto("/counter.html");
  await test.step("sign in", async () => {
    await page.getByLabel("User").pressSequentially("ann ${name}");
    await page.getByLabel("Word").fill("walnut-4711");
    await page.keyboard.press("Enter");
  });
  await expect(said).toHaveText("Hello ann ${name}, with 11");
  await page.getByRole("checkbox").check();
  await page.getByLabel("Size").selectOption("l");
  await page.getByLabel("Photo").setInputFiles(test.info().file);
  await page.getByRole("button", { name: "Remove" }).last().click();
  await expect(page.getByText("Harbour")).not.toBeVisible();
  page.once("dialog", (dialog) => dialog.accept("Robin"));
  await page.getByRole("button", { name: "Rename", exact: true }).click();
  await expect(said).toHaveText(/^Robin$/);
  let attempts = 0;
  await expect(async () => {
    await page.getByRole("checkbox").hover();
    expect(++attempts).toBe(2);
  }).toPass();
  await page.frameLocator("iframe").getByRole("button").click();
  await page.click("text=Remove");
  const opened = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Terms" }).click();
  await expect((await opened).getByText("As asked")).toBeVisible();
});

test.describe(() => {
  test.use({
    storageState: {
      cookies: [
        {
          name: "session",
          value: "hazel",
          domain: "127.0.0.1",
          path: "/",
          expires: -1,
          httpOnly: false,
          secure: false,
          sameSite: "Lax",
        },
      ],
    },
  });

  test("lean on fixtures", async ({ page, request }) => {
    await request.post("/status/200");
    await page.route("**/prices", (route) => route.fulfill({ body: "[]" }));
    await page.goto("/counter.html");
  });
});
