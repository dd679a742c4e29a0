// Light or dark: the system's theme, unless the reader has chosen one, here or in another report.
import { button } from "./dom.js";

const THEME_KEY = "jitgate-theme";

export function restoreTheme() {
  try {
    const theme = localStorage.getItem(THEME_KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // A sandboxed page has no storage.
  }
}

function switchTheme() {
  const root = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
  try {
    localStorage.setItem(THEME_KEY, root.dataset.theme);
  } catch {
    // Then the choice lasts as long as the page.
  }
}

export function themeButton() {
  const label = "Switch between light and dark";
  return button("◐", switchTheme, { title: label, "aria-label": label });
}
