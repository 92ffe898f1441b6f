import { expect, test } from "@playwright/test";

class BookingPage {
  constructor(page) {
    this.page = page;
  }

  async chooseTable(guests, time) {
    await this.page.getByLabel("Guests").fill(guests);
    await this.page.getByLabel("Time").selectOption(time);
    await this.page.getByRole("button", { name: "Find a table" }).click();
  }
}

test("book a table", async ({ page }) => {
  await page.goto("/");
  await new BookingPage(page).chooseTable("2", "19:30");
  await page.getByLabel("Name").fill("Ada Byron");
  await page.getByRole("button", { name: /review/i }).click();
  await page.getByRole("button", { name: "Confirm booking" }).click();
  await expect(page.getByRole("heading")).toHaveText("Your table is booked");
});
