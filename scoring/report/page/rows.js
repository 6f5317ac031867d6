// The dialog with the rows behind a cell. Their JSON is parsed when it first opens.

const unansweredNames = new Map([["inference_error", "outage"], ["missing_result", "missing row"]]);
const pageSize = 30;
let stored, opened = [], matching = [];

function rowsOf(run) {
  stored ??= JSON.parse($("#rows").textContent);
  const {texts, cases} = stored;
  return stored.runs[run].map(row => {
    const c = cases[row.c];
    return {
      id: texts[c.id], category: c.in, question: texts[c.q], functions: texts[c.f], gold: texts[c.g],
      error: row.e, reply: texts[row.r], why: texts[row.w], flags: row.f ?? [],
      valid: row.valid, pending: row.pending, judged: row.judged,
      kind: row.valid ? "passed" : unansweredNames.get(row.e) ?? row.e ?? "failed",
    };
  });
}

function openRows(model, subject, about, keep) {
  opened = rowsOf(model.run).filter(keep);
  const kinds = new Map();
  for (const {kind} of opened) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  $("#rows-title").textContent = `${model.model} · ${subject}`;
  $("#rows-about").textContent = about;
  $("#kind").replaceChildren(new Option("Every verdict", ""),
    ...[...kinds].sort(descending(([, n]) => n)).map(([kind, n]) => new Option(`${kind} (${whole(n)})`, kind)));
  $("#kind").hidden = kinds.size < 2;
  $("#search").value = "";
  $("dialog").showModal();
  filterRows();
}

function filterRows() {
  const kind = $("#kind").value, words = $("#search").value.trim().toLowerCase();
  matching = opened.filter(row => (!kind || row.kind === kind) &&
    [row.id, row.question, row.functions, row.reply, row.gold, row.why, ...row.flags].some(text => text.toLowerCase().includes(words)));
  $("#count").textContent = plural(matching.length, "row");
  $("#cards").replaceChildren(matching.length ? "" : h("p.empty", {}, opened.length ? "No row matches." : "There are no such rows."));
  $("#list").scrollTop = 0;
  showMore();
}

// showMore returns the first card that it adds.
function showMore() {
  const shown = $("#cards").querySelectorAll("article").length, cards = matching.slice(shown, shown + pageSize).map(card);
  $("#cards").append(...cards);
  $("#more").hidden = shown + pageSize >= matching.length;
  return cards[0];
}

function card(row) {
  const unanswered = unansweredNames.has(row.error);
  const panel = (name, spec, text, ...more) =>
    h("div", {}, h("h4", {}, name), text.trim() ? h(spec, {}, text) : h("p.none", {}, unanswered ? "none" : "blank"), more);
  return h("article", {tabIndex: -1},
    h("div.tags", {}, h("h3", {}, row.id),
      h("span.tag" + (row.valid ? ".good" : unanswered ? ".warn" : ".bad"), {}, breakable(row.kind)),
      row.flags.map(flag => h("span.tag.flag", {}, flag)),
      row.pending && h("span.tag", {}, "awaits review"),
      row.judged !== undefined && h("span.tag", {}, `adjudicated: ${row.judged}`)),
    row.why && h("p.why", {}, row.why),
    h("div.panels", {},
      panel("Question", "pre.prose", row.question, h("p.offered", {}, "Functions offered: " + (row.functions || "none"))),
      panel(unanswered ? "Recorded in place of a reply" : "Reply", "pre", row.reply),
      panel("Accepted", "pre", row.gold)));
}

$("#kind").oninput = $("#search").oninput = filterRows;
$("#more").onclick = () => showMore().focus();
$("#close").onclick = () => $("dialog").close();
$("dialog").addEventListener("mousedown", event => {
  if (event.target !== $("dialog")) return; // only the backdrop is the dialog itself
  event.preventDefault();
  $("dialog").close();
});

