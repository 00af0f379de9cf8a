/** Light or dark: as the system says, until the user picks the other. */

const STORED = "ringway.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function isDark() {
  const chosen = localStorage.getItem(STORED);
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme() {
  if (isDark() === systemIsDark.matches) {
    localStorage.setItem(STORED, isDark() ? "light" : "dark");
  } else {
    localStorage.removeItem(STORED);
  }
  apply();
}

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(STORED) ?? "system";
}

apply();
