// The little that a page needs a script for. It can be read without one.

function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("theme", theme);
    return localStorage.getItem("theme");
  } catch {
    return null; // the browser allows no storage
  }
}

function offerThemes(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const other = () => {
    const { theme } = document.documentElement.dataset;
    return theme === "dark" || (theme !== "light" && system.matches) ? "light" : "dark";
  };
  const label = () => {
    button.textContent = other() === "dark" ? "Dark" : "Light";
    button.ariaLabel = `${button.textContent} theme`;
  };
  button.addEventListener("click", () => {
    storedTheme((document.documentElement.dataset.theme = other()));
    label();
  });
  system.addEventListener("change", label);
  label();
  button.hidden = false;
}

// A phone hides its scroll bars, and the keys can scroll only what can take the focus.
function markWhatScrolls() {
  for (const box of document.querySelectorAll("table.prose, .output, .output [style*=overflow]")) {
    if (box.classList.toggle("scrolls", box.scrollWidth > box.clientWidth)) box.tabIndex = 0;
  }
}

document.documentElement.dataset.theme = storedTheme() ?? "";
addEventListener("DOMContentLoaded", () => {
  const contents = document.getElementById("contents");
  const showPlace = () => {
    const top = contents.querySelector(".toctree-l1.current")?.offsetTop ?? 0;
    if (top > innerHeight / 2) contents.scrollTop = top - innerHeight / 3;
  };
  contents.addEventListener("toggle", showPlace);
  contents.addEventListener("click", ({ target }) => {
    if (target.closest("a") && contents.matches(":popover-open")) contents.hidePopover();
  });
  showPlace();
  offerThemes(document.getElementById("theme"));
  new ResizeObserver(markWhatScrolls).observe(document.querySelector("main"));
});
