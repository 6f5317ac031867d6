// The four tables.

const board = JSON.parse($("#board").textContent);
const models = board.models.map((model, run) => ({...model, run}));
const {rankings} = board;
const categories = rankings.filter(r => !r.rollup);
const standing = (ranking, model) => ranking.standings.find(s => s.run === model.run);
const accuracy = ranking => model => standing(ranking, model)?.score.accuracy;
const reviewed = models.some(m => m.categories.some(c => c.adjudicated));
const countOf = (counts, name) => Object.hasOwn(counts, name) ? counts[name] : 0;
const notAvailable = (spec = "") => h("td.na" + spec, {title: "not run, or not recorded"}, "N/A");

// v4 leaves irrelevance out of both overall scores, so it stands beside them.
const headlineNames = ["non_live", "live", board.edition === "v4" && "irrelevance_mean"];
const headlines = rankings.filter(r => headlineNames.includes(r.name));
let ranked = rankings.find(r => ["non_live", "live", "all"].includes(r.name)) ?? rankings[0];

const flagMeanings = {
  call_order: "failed on the order of its calls",
  format_only: "right calls in the wrong format",
  name_spelling: "dots against underscores in a name",
  attempted_call: "passed only as its call did not decode",
  no_answer: "passed with a blank or cut-off reply",
  gold_defect: "no sensible reply passes the case",
};

// The official names say where the checker stopped, not what the model did.
const errorMeanings = new Map(Object.entries({
  "ast_decoder:decoder_failed": "the reply cannot be read as calls",
  "ast_decoder:decoder_wrong_output_format": "the reply is no list of calls",
  "irrelevance_error:decoder_success": "called when no function fits",
  "relevance_error:decoder_failed": "made no call when one fits",
  "simple_function_checker:wrong_count": "not exactly one call",
  "multiple_function_checker:wrong_count": "not exactly one call, among several functions",
  "parallel_function_checker_no_order:wrong_count": "too few or too many parallel calls",
  "parallel_function_checker_no_order:cannot_find_match": "one of the parallel calls is wrong",
  "simple_function_checker:wrong_func_name": "wrong function",
  "simple_function_checker:missing_required": "left out a required parameter",
  "simple_function_checker:missing_optional": "left out an optional parameter that was needed",
  "simple_function_checker:unexpected_param": "gave an unexpected parameter",
  "type_error:simple": "an argument of the wrong type",
  "type_error:nested": "list items of the wrong type",
  "type_error:java": "a Java argument not given as text",
  "type_error:js": "a JavaScript argument not given as text",
  "value_error:string": "wrong string",
  "value_error:list/tuple": "wrong list",
  "value_error:dict_key": "wrong key in a dict",
  "value_error:dict_value": "wrong value in a dict",
  "value_error:list_dict_count": "wrong number of dicts in a list",
  "value_error:others": "wrong number or other value",
}));

const modelColumn = {heading: "Model", class: ".name", rising: true, value: m => m.model, cell: m => h("th.name", {scope: "row"}, m.model)};

function openScore(model, ranking) {
  const s = standing(ranking, model).score;
  openRows(model, ranking.title,
    `${percent(s.accuracy)}% (95% interval ${percent(s.low, 1)} to ${percent(s.high, 1)}). ${whole(s.total - s.correct)} of ${plural(s.total, "row")} did not pass.`,
    row => !row.valid && ranking.categories.includes(row.category) && !(model.partial && row.error === "missing_result"));
}

function scoreColumn(ranking) {
  const scores = ranking.standings.map(s => s.score), spec = ranking === ranked ? ".score.ranked" : ".score";
  const from = Math.floor(10 * Math.min(...scores.map(s => s.low))) / 10, to = Math.ceil(10 * Math.max(...scores.map(s => s.high))) / 10;
  const along = rate => (rate - from) / (to - from);
  return {
    heading: ranking.title, class: spec, value: accuracy(ranking), choose: () => draw(ranking), ranking,
    below: () => h("div.axis", {ariaHidden: "true"}, h("i", {}, percent(from, 0)), reviewed && h("i", {}, "official"), h("i", {}, percent(to, 0))),
    cell(model) {
      const s = standing(ranking, model)?.score;
      return !s ? notAvailable(spec) : h("td" + spec, {}, h("button", {onclick: () => openScore(model, ranking)},
        h("b", {}, percent(s.accuracy)), " ", h("small", {}, `${percent(s.low, 1)}–${percent(s.high, 1)}`),
        h("span.interval", {vars: {low: along(s.low), high: along(s.high), at: along(s.accuracy), steps: Math.round(10 * (to - from))}})));
    },
  };
}

function adjudicatedColumn(ranking) {
  const score = model => standing(ranking, model)?.score.adjudicated, spec = ranking === ranked ? ".judged.ranked" : ".judged";
  return {
    heading: "adjudicated", class: spec, value: model => score(model)?.accuracy,
    cell(model) {
      const a = score(model);
      if (!a) return notAvailable(spec);
      const range = `${percent(a.lowest, 1)}–${percent(a.highest, 1)}`;
      const about = `${percent(a.accuracy)}% with ${plural(a.judged, "row")} judged and ${whole(a.pending)} pending${a.pending ? `; it will end within ${range}` : ""}.`;
      const onclick = () => openRows(model, ranking.title + ", adjudicated", about,
        row => ranking.categories.includes(row.category) && (row.pending || row.judged !== undefined));
      return h("td" + spec, {}, h("button", {onclick, title: about}, h("b", {}, percent(a.accuracy)), h("small", {}, a.pending ? `${whole(a.pending)} pending` : "settled")));
    },
  };
}

// ties shows ranks, with four or more neighbours as a range.
function ties(model) {
  const tied = new Set(standing(ranked, model)?.ties), stretches = [[]];
  for (const s of ranked.standings) {
    if (tied.has(s.run)) stretches.at(-1).push(s.rank);
    else stretches.push([]);
  }
  const labels = [...new Set(stretches.flatMap(ranks => ranks.length < 4 ? ranks.map(String) : [...new Set([ranks[0], ranks.at(-1)])].join("–")))];
  return tied.size > 0 && h("span.ties", {title: [...tied].map(run => models[run].model).join("\n")}, labels.flatMap(label => [h("i", {}, label), " "]));
}

function nameCell(model) {
  const notRun = categories.filter(r => !standing(r, model)).length;
  const warnings = [
    model.custom && !models.every(m => m.custom) && "custom", model.partial && "partial",
    model.outages && plural(model.outages, "outage"), model.missing && `${whole(model.missing)} missing`,
    notRun && `${categories.length - notRun} of ${categories.length} categories`,
  ];
  return h("th.name", {scope: "row"}, model.model, h("div.tags", {}, h("small", {}, model.protocol),
    warnings.filter(Boolean).map(text => h("span.tag.warn", {}, text)),
    ties(model) && h("small.narrow", {}, "tied with ", ties(model))));
}

function drawRanking(order) {
  const shown = headlines.includes(ranked) ? headlines : [ranked, ...headlines.slice(0, 2)];
  const columns = [
    {heading: "#", class: ".rank", cell: m => h("td.rank", {}, String(standing(ranked, m)?.rank ?? "–"))},
    {...modelColumn, cell: nameCell},
    {heading: "Tied with", class: ".tied", cell: m => h("td.tied", {}, ties(m))},
    ...shown.flatMap(r => reviewed ? [scoreColumn(r), adjudicatedColumn(r)] : [scoreColumn(r)]),
  ];
  drawTable($("#ranking table"), columns, order, columns.findIndex(c => c.ranking === ranked));
}

function drawCategories(order) {
  const firstLive = categories.find(r => r.name.startsWith("live_"));
  drawTable($("#categories table"), [modelColumn, ...categories.map(ranking => {
    const spec = ranking === firstLive ? ".split" : "";
    return {
      heading: ranking.title.replaceAll("_", " "), class: spec, value: accuracy(ranking),
      below: () => h("small", {}, plural(Math.max(...ranking.standings.map(s => s.score.total)), "row")),
      cell(model) {
        const s = standing(ranking, model)?.score, unanswered = countOf(model.unanswered, ranking.name);
        if (!s) return notAvailable(spec);
        const title = `${s.correct} of ${s.total} right` + (unanswered ? `, ${unanswered} unanswered` : "");
        return h("td.heat" + spec + (unanswered ? ".gaps" : ""), {vars: {rate: s.accuracy}},
          h("button", {title, onclick: () => openScore(model, ranking)}, percent(s.accuracy, 1)));
      },
    };
  })], order);
}

function drawErrors(order) {
  const line = (name, note, count, keep, about) => ({name, note, count, keep, about, total: sum(models.map(count))});
  const errors = [...new Set(models.flatMap(m => Object.keys(m.error_types)))].map(type =>
    line(type, errorMeanings.get(type), m => countOf(m.error_types, type), row => row.error === type));
  const stake = (model, flag) => model.flags.find(f => f.flag === flag);
  const points = flag => model => {
    const stakes = headlines.filter(r => stake(model, flag).points[r.name]).map(r => `${r.title} by ${stake(model, flag).points[r.name].toFixed(2)}`);
    return stakes.length ? `Reversing these verdicts would move ${stakes.join(", ")} points.` : "";
  };
  const groups = [
    ["Unanswered: no fault of the model", "warn", [
      line("outages", "the request failed; scored 0", m => m.outages, row => row.error === "inference_error",
        m => `Scored 0. The official harness would credit ${whole(m.outages_officially_credited)} of them as irrelevance.`),
      line("missing rows", "not in the result file", m => m.missing, row => row.error === "missing_result",
        m => m.partial ? "Left out of this run's partial scores." : "Scored 0."),
    ]],
    ["Model errors", "bad", [
      line("all", "", m => sum(Object.values(m.error_types)), row => !row.valid && !unansweredNames.has(row.error)),
      ...errors.sort(descending(l => l.total)),
    ]],
    ["Audit flags", "flag", Object.entries(flagMeanings).map(([flag, meaning]) =>
      line(flag, meaning, m => stake(m, flag)?.rows ?? 0, row => row.flags.includes(flag), points(flag)))],
  ];
  const most = Math.max(1, ...groups.flatMap(([, , lines]) => lines.flatMap(l => models.map(l.count))));
  const cell = (l, model, n = l.count(model)) => !n ? h("td.zero", {}, "0") : h("td.count", {vars: {share: Math.sqrt(n / most)}},
    h("button", {onclick: () => openRows(model, l.name === "all" ? "model errors" : l.name, l.about?.(model) ?? "", l.keep)}, whole(n)));
  $("#errors table").replaceChildren(
    h("thead", {vars: {runs: order.length}}, h("tr", {}, h("td.name"), order.map(m => h("th", {scope: "col"}, m.model)))),
    ...groups.map(([heading, tone, lines]) => h("tbody.tone-" + tone, {},
      h("tr.group", {}, h("th", {scope: "rowgroup", colSpan: order.length + 1}, h("span", {}, heading))),
      lines.map(l => h("tr", {}, h("th.name", {scope: "row"}, breakable(l.name), " ", l.note && h("small", {}, l.note)), order.map(m => cell(l, m)))))));
}

function drawUsage(order) {
  const column = (heading, value, format, note) => {
    const most = Math.max(...models.map(m => value(m) ?? 0)) || 1;
    return {heading, value, cell: m => value(m) === undefined ? notAvailable() :
      h("td.meter", {vars: {share: value(m) / most}, title: note?.(m) ?? ""}, format(value(m)))};
  };
  const latency = (heading, key) => column(heading, m => m.usage.timed_rows ? m.usage[key] : undefined, s => s.toFixed(2) + " s");
  const tokens = (heading, key) => column(heading, m => m.usage[key] || undefined, whole);
  drawTable($("#usage table"), [
    modelColumn, latency("mean latency", "latency_mean"), latency("95th percentile", "latency_p95"),
    models.some(m => m.token_rows && m.token_rows < cases) && {
      heading: "rows with tokens", value: m => m.token_rows, cell: m => h("td", {}, whole(m.token_rows)),
    },
    tokens("input tokens", "input_tokens"), tokens("output tokens", "output_tokens"),
    models.some(m => m.price) && column("cost of the run", m => m.cost, cost => "$" + (cost && cost < 0.1 ? cost.toPrecision(2) : cost.toFixed(2)),
      m => `$${m.price.Input} in and $${m.price.Output} out for a million tokens`),
  ].filter(Boolean), order);
}

function draw(ranking) {
  ranked = ranking;
  $("#rank-by").value = rankings.indexOf(ranked);
  const order = [...ranked.standings.map(s => models[s.run]), ...models.filter(m => !standing(ranked, m))];
  for (const drawSection of [drawRanking, drawCategories, drawErrors, drawUsage]) drawSection(order);
}

const cases = sum(categories.map(r => Math.max(...r.standings.map(s => s.score.total))));
$("#about").textContent = `${plural(models.length, "run")} on ${plural(cases, "single-turn case")}, graded by BFCL ${board.edition} rules`;
$("#caveat").textContent = [
  board.synthetic && "Synthetic sample: these runs are made up, and say nothing about any model.",
  models.some(m => m.custom) && "Custom data: the scores do not compare with published ones.",
  models.some(m => m.partial) && "Partial runs are scored only on the rows that they have.",
].filter(Boolean).join(" ");
$("#caveat").hidden = !$("#caveat").textContent;
$("#ranking-note").textContent = [
  headlines.length > 0 && "Non-live is a mean of categories, and live pools its rows" + (board.edition === "v4" ? "; both leave irrelevance out." : "."),
  reviewed && "Ranks follow the official scores. Adjudicated ones have people's verdicts in place of the checker's; a pending row keeps the checker's.",
].filter(Boolean).join(" ");
for (const [label, rollup] of [["Rollups", true], ["Categories", false]]) {
  const options = rankings.flatMap((r, i) => r.rollup === rollup ? new Option(r.title, i) : []);
  if (options.length) $("#rank-by").append(h("optgroup", {label}, options));
}
$("#rank-by").oninput = event => draw(rankings[event.target.value]);
draw(ranked);
