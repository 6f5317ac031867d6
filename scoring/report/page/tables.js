// Elements and sortable tables. Text only ever enters the page as text nodes.

const $ = selector => document.querySelector(selector);
const whole = new Intl.NumberFormat("en").format;
const plural = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
const sum = numbers => numbers.reduce((a, b) => a + b, 0);

// An exact half goes to the even digit, as in the tables and the official CSVs.
function percent(rate, digits = 2) {
  const points = 100 * rate, exact = Number.isInteger(points * 2 ** (digits + 1));
  return exact ? points.toLocaleString("en", {minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven"}) : points.toFixed(digits);
}

// h("td.a.b", {title: "…", vars: {x: 1}}, ...children) skips children that are false or missing.
function h(spec, {vars = {}, ...properties} = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(vars)) element.style.setProperty("--" + name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

// breakable lets a name wrap after its underscores and colons.
const breakable = name => name.split(/(?<=[_:])/).flatMap(part => [part, h("wbr")]);

// descending orders by a value, with missing ones last whichever the direction.
const descending = (value, sign = 1) => (a, b) => {
  const [x, y] = [value(a), value(b)];
  if (x === undefined || y === undefined) return (x === undefined) - (y === undefined);
  return sign * (typeof x === "string" ? x.localeCompare(y, "en", {numeric: true}) : y - x);
};

// drawTable draws a row for each item. A column has a heading and a cell(item),
// and may have a value(item) to sort by, a class, and a choose() that replaces sorting.
function drawTable(table, columns, items, by = -1, sign = 1) {
  const heading = (column, i) => {
    const th = h("th" + (column.class ?? ""), {scope: "col"});
    const onclick = () => {
      if (column.choose && i !== by) column.choose();
      else drawTable(table, columns, items, i, i === by ? -sign : 1);
      table.querySelector("[aria-sort] button").focus();
    };
    if (i === by) th.ariaSort = (sign > 0) !== Boolean(column.rising) ? "descending" : "ascending";
    th.append(column.value ? h("button", {onclick}, column.heading) : column.heading, column.below?.() ?? "");
    return th;
  };
  const sorted = by < 0 ? items : items.toSorted(descending(columns[by].value, sign));
  table.replaceChildren(
    h("thead", {}, h("tr", {}, columns.map(heading))),
    h("tbody", {}, sorted.map(item => h("tr", {}, columns.map(column => column.cell(item))))));
}

// The arrow keys move between a table's buttons.
function moveFocus(event) {
  const step = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]}[event.key];
  const cell = event.target.closest("td, th");
  if (!step || !cell || event.altKey || event.metaKey) return;
  const rows = event.currentTarget.rows;
  for (let y = cell.parentElement.rowIndex + step[0], x = cell.cellIndex + step[1]; rows[y] && x >= 0 && x < rows[0].cells.length; y += step[0], x += step[1]) {
    const button = rows[y].cells[x]?.querySelector("button");
    if (button?.offsetParent) {
      event.preventDefault();
      return button.focus();
    }
  }
}
for (const table of document.querySelectorAll("table")) table.onkeydown = moveFocus;


// A heading can stick to the window only while its table does not scroll sideways.
for (const frame of document.querySelectorAll(".scroll")) {
  const observer = new ResizeObserver(() => frame.classList.toggle("fits", frame.firstChild.offsetWidth <= frame.clientWidth));
  observer.observe(frame);
  observer.observe(frame.firstChild);
}
