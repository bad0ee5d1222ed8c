"use strict";

// Stories open through :target, so only filtering and the Escape key need a script.
const filter = document.getElementById("filter");
if (filter) {
  const input = filter.querySelector("input");
  const chips = [...filter.querySelectorAll("button")];
  const rows = [...document.querySelectorAll("[data-row]")].map((element) => ({
    element,
    text: element.textContent.toLowerCase(),
    statuses: [...element.querySelectorAll("[data-status]")].map((link) => link.dataset.status),
  }));

  const apply = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = chips.filter((chip) => chip.ariaPressed === "true").map((chip) => chip.value);
    for (const { element, text, statuses } of rows) {
      element.hidden =
        !words.every((word) => text.includes(word)) ||
        (wanted.length > 0 && !statuses.some((status) => wanted.includes(status)));
    }
    for (const group of document.querySelectorAll("[data-group]")) {
      group.hidden = !group.querySelector("[data-row]:not([hidden])");
    }
    const all = rows.filter(({ element }) => element.matches("tr"));
    const shown = all.filter(({ element }) => !element.hidden);
    filter.querySelector("[role=status]").textContent =
      words.length + wanted.length > 0 ? `${shown.length} of ${all.length} rows` : "";
  };

  input.addEventListener("input", apply);
  for (const chip of chips) {
    chip.addEventListener("click", () => {
      chip.ariaPressed = String(chip.ariaPressed !== "true");
      apply();
    });
  }
  filter.hidden = false;
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".story:target .back")?.click();
});
