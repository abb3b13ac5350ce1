// Drawing numbers: a weekly series, and the split of opinions.

const PLOT = { width: 320, height: 56, margin: 3 }; // it is stretched to its card, and the margin holds the stroke
const TONES = ["positive", "neutral", "negative"];

function writeShare(share) {
  return `${Number((share * 100).toPrecision(2))}%`;
}

// From zero to the series' own peak. The forecast is dashed, and starts at the last known week.
function drawSeries({ label, values, forecast }, { weeks, forecast_label }, words) {
  const { width, height, margin } = PLOT;
  const all = [...values, ...forecast];
  const peak = Math.max(...all, 0);
  const xs = all.map((_, i) => (i / Math.max(all.length - 1, 1)) * width);
  const points = all.map((value, i) => `${xs[i]},${height - (Math.max(value, 0) / (peak || 1)) * (height - margin)}`);
  const last = values.length - 1;
  const past = `M${points.slice(0, last + 1).join("L")}`;
  const blanks = { label, first: weeks[0], last: weeks[last], from: writeShare(values[0]), to: writeShare(values[last]) };
  const told = [fillIn(words.chart, blanks), fillIn(words.peak, { share: writeShare(peak) })];
  if (forecast.length) told.push(`${forecast_label} ${writeShare(forecast.at(-1))}`);
  const plot = makeShape(
    "svg",
    { class: "plot", viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", role: "img" },
    makeShape("path", { class: "area", d: `${past}V${height}H0Z` }),
    makeShape("path", { d: past }),
    makeShape("path", { class: "coming", d: forecast.length ? `M${points.slice(last).join("L")}` : "" }),
  );
  plot.setAttribute("aria-label", told.join("; "));
  const marks = [weeks[0], told[1], weeks[all.length - 1]].map((text) => make("span", null, text));
  return [plot, make("p.caption.axis", { "aria-hidden": "true" }, marks)];
}

function drawLegend({ series, caption, forecast_label }) {
  const key = series.some((each) => each.forecast.length) && make("span.key", null, forecast_label);
  return make("p.caption", null, caption, " ", key);
}

// The cell's summary gives the same counts in words.
function drawSplit(cell) {
  const parts = TONES.filter((tone) => cell[tone] > 0).map((tone) => {
    const part = make(`i.${tone}`);
    part.style.flexGrow = cell[tone];
    return part;
  });
  return make("span.bar.split", { "aria-hidden": "true" }, parts);
}
