"use strict";

// Stories open through :target, so only filtering and the Escape key need a script.
const filter = document.getElementById("filter");
if (filter) {
  const input = filter.querySelector("input");
  const chips = [...filter.querySelectorAll("button")];
  const rows = [...document.querySelectorAll("[data-row]")].map((element) => ({
    element,
    text: `${element.textContent} ${element.dataset.keywords ?? ""}`.toLowerCase(),
    statuses: [...element.querySelectorAll("[data-status]")].map((link) => link.dataset.status),
  }));

  const count = (selector, noun) => {
    const all = rows.filter(({ element }) => element.matches(selector));
    return all.length > 0 && `${all.filter(({ element }) => !element.hidden).length} of ${all.length} ${noun}`;
  };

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
    const filtering = words.length + wanted.length > 0;
    document.querySelector("#features nav")?.toggleAttribute("hidden", filtering);
    const counts = [count("#features tr", "features"), count("#results tr", "rows")];
    filter.querySelector("[role=status]").textContent = filtering ? counts.filter(Boolean).join(", ") : "";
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
