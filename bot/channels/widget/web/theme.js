// Colours that stay readable, whichever one the operator picks.

const DEFAULT_COLOUR = "#1f5fd6";
const MIN_CONTRAST = 4.6; // WCAG AA asks 4.5 for text
const [WHITE, BLACK] = [[255, 255, 255], [0, 0, 0]];
// The surfaces of widget.css on which accented text is hardest to read.
const [LIGHT_SURFACE, DARK_SURFACE] = [[236, 239, 243], [42, 47, 56]];

function readColour(colour) {
  const context = document.createElement("canvas").getContext("2d");
  context.fillStyle = DEFAULT_COLOUR;
  context.fillStyle = /^[0-9a-f]{6}$/i.test(colour) ? `#${colour}` : colour; // ignored unless it is a colour
  const hex = /^#[0-9a-f]{6}$/.test(context.fillStyle) ? context.fillStyle : DEFAULT_COLOUR;
  return hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
}

function measureContrast(...pair) {
  const [first, second] = pair.map((colour) => {
    const [r, g, b] = colour.map((v) => (v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  });
  return Math.max(first / second, second / first);
}

function makeReadable(colour, surface, towards) {
  while (measureContrast(colour, surface) < MIN_CONTRAST) colour = colour.map((v, i) => v + (towards[i] - v) * 0.05);
  return colour;
}

function applyTheme(frame, { colour, theme }) {
  const accent = readColour(colour);
  const colours = {
    "--accent": accent,
    "--on-accent": measureContrast(accent, WHITE) >= 4.5 ? WHITE : BLACK,
    "--link-on-light": makeReadable(accent, LIGHT_SURFACE, BLACK),
    "--link-on-dark": makeReadable(accent, DARK_SURFACE, WHITE),
  };
  for (const [name, value] of Object.entries(colours)) frame.style.setProperty(name, `rgb(${value.map(Math.round)})`);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => frame.classList.toggle("dark", theme === "dark" || (theme !== "light" && prefersDark.matches));
  prefersDark.addEventListener("change", follow);
  follow();
}
