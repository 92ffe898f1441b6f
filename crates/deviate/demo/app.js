// The demo's restaurant. Each use of `planted` is a bug for Deviate to find, beside its fix.

const planted = document.documentElement.dataset.bugs === "planted";
const DEPOSIT_PER_GUEST = 5;
const LARGEST_PARTY = 12;

// The tab holds all the state, so that browsers working side by side can't disturb each other.
let booking = JSON.parse(sessionStorage.getItem("booking")) ?? {};
let isTableHeld = false;

const find = (selector) => document.querySelector(selector);
const copyOf = (template) => find(`template#${template}`).content.cloneNode(true);
const isParty = (guests) => /^\d+$/.test(guests) && guests >= 1 && guests <= LARGEST_PARTY;

function show(name, text) {
  find(`[data-shows=${name}]`).textContent = text;
}

function complain(text) {
  find("[role=alert]").textContent = text;
}

function save(changed) {
  booking = changed;
  sessionStorage.setItem("booking", JSON.stringify(booking));
}

function go(path) {
  history.pushState(null, "", path);
  render();
}

function onSubmit(handle) {
  const form = find("main > form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(form.elements);
  });
}

function showDeposit(guests) {
  // Bug: "two" guests owe £NaN.
  show("deposit", `£${planted || isParty(guests) ? guests * DEPOSIT_PER_GUEST : 0}`);
}

function chooseTable() {
  const { guests, time } = find("form").elements;
  guests.value = booking.guests ?? "";
  time.value = booking.time ?? time.value;
  showDeposit(guests.value);
  guests.addEventListener("input", () => showDeposit(guests.value.trim()));
  onSubmit(() => {
    if (!isParty(guests.value.trim())) return complain(`We have tables for 1 to ${LARGEST_PARTY} guests.`);
    save({ ...booking, guests: Number(guests.value), time: time.value });
    go("/details");
  });
}

function enterDetails() {
  find("[name=name]").value = booking.name ?? "";
  show("request", booking.request ?? "");
  find("#ask").addEventListener("click", () => find("dialog").showModal());
  find("dialog form").addEventListener("submit", (event) => {
    const answer = event.submitter.value === "save" ? event.target.elements.request.value : null;
    // Bug: Cancel gives no answer to trim.
    if (answer === null && !planted) return;
    save({ ...booking, request: answer.trim() });
    show("request", booking.request);
  });
  onSubmit(({ name }) => {
    if (!name.value.trim()) return complain("Please tell us your name.");
    save({ ...booking, name: name.value.trim() });
    isTableHeld = true;
    go("/review");
  });
}

function review() {
  show("name", booking.name);
  show("table", `${booking.guests} ${booking.guests === 1 ? "guest" : "guests"} at ${booking.time}`);
  showDeposit(booking.guests);
  const [button, alert] = [find("button"), find("[role=alert]")];
  onSubmit(async () => {
    // Bug: a double click books twice, and the second answer finds the name already cleared.
    button.disabled = !planted;
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(booking) };
    const response = await fetch("/api/bookings", request).catch(() => null);
    if (!response?.ok) {
      button.disabled = false;
      alert.textContent = "Sorry, something went wrong.";
      return;
    }
    const { reference } = await response.json();
    save({ reference, bookedFor: booking.name });
    go("/booked");
  });
}

function thank() {
  show("thanks", `Thank you, ${booking.bookedFor}. See you tonight.`);
  show("reference", booking.reference);
}

const SCREENS = {
  "/": { template: "table", start: chooseTable },
  "/details": { template: "details", start: enterDetails, needs: "guests" },
  "/review": { template: "review", start: review, needs: "name" },
  "/booked": { template: "booked", start: thank, needs: "reference" },
};

function render() {
  const asked = SCREENS[location.pathname];
  if (asked.needs && !booking[asked.needs]) history.replaceState(null, "", "/");
  const screen = SCREENS[location.pathname];
  // Bug: a reload forgets the held table, and nothing is drawn.
  if (planted && screen.start === review && !isTableHeld) return find("#app").replaceChildren();
  find("#app").replaceChildren(copyOf("frame"));
  find("main").append(copyOf(screen.template));
  find("ol").children[Object.values(SCREENS).indexOf(screen)]?.setAttribute("aria-current", "step");
  screen.start();
}

addEventListener("popstate", render);
render();
