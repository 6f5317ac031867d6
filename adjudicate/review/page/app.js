// What the page does: it loads a list of cells, shows one, and saves verdicts.

import {$, banner, drawCell, drawChoices, drawEmpty, drawProgress, markRow, rowItem, scoreName} from './view.js';

const filters = $('filters').elements;
let rows = [];   // as listed; a judged row stays, so that one can go back to it
let left = 0;    // rows that match and are not loaded yet
let index = 0;
let cell = null; // what is on the screen, and so all that may be judged
let pending = 0;
const drafts = new Map(); // notes and grounding not yet saved, by cell
const undoable = JSON.parse(sessionStorage.undoable ?? '[]');

const blind = () => filters.status.value === 'second';
const typed = () => ({notes: $('notes').value, grounding: $('grounding').value});
const adjudicator = () => $('adjudicator').value.trim();

async function api(path, query, body) {
  const url = `api/${path}?${new URLSearchParams({...query, names: $('names').checked})}`;
  const post = body && {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)};
  const response = await fetch(url, post).catch(() => {
    throw new Error('the server does not answer');
  });
  if (!response.ok) throw Object.assign(new Error((await response.text()).trim()), {status: response.status});
  const reply = await response.json();
  if (reply.progress) {
    pending = reply.progress.pending;
    drawProgress(reply.progress, reply.competitor ?? cell?.competitor);
  }
  return reply;
}

// Actions run one at a time, in the order asked for.
let tail = Promise.resolve();
let running = 0;
function act(action) {
  running++;
  document.body.ariaBusy = 'true';
  tail = tail.then(() => banner('error')).then(action).catch(e => banner('error', e.message)).finally(() => {
    document.body.ariaBusy = String(--running > 0);
    for (const button of document.querySelectorAll('[data-score], #notes')) button.disabled = !cell;
    $('undo').disabled = !undoable.length;
    sessionStorage.undoable = JSON.stringify(undoable);
  });
}

async function loadRows(after = '') {
  const list = await api('cells', {...Object.fromEntries(new FormData($('filters'))), adjudicator: adjudicator(), after});
  if (!after) {
    rows = [];
    $('rows').replaceChildren();
  }
  rows.push(...list.rows);
  left = list.left;
  $('rows').append(...list.rows.map(row => rowItem(row, blind())));
  drawChoices(filters.category, list.categories);
  drawChoices(filters.flag, list.flags);
  drawChoices(filters.competitor, list.competitors);
}

function updateRow(id, changes) {
  const i = rows.findIndex(row => row.id === id);
  if (i >= 0) $('rows').children[i].replaceWith(rowItem(Object.assign(rows[i], changes), blind()));
}

async function showCell(id) {
  try {
    cell = await api('cell', {id});
  } catch (e) {
    showEmpty('This cell could not be loaded', 'Pick it again, or reload the page.');
    throw e;
  }
  updateRow(id, {status: cell.status, score: cell.score});
  // Answers to one case can look alike, so say that the page has moved on.
  const answers = rows.filter(row => row.case === cell.case);
  const turn = answers.findIndex(row => row.id === id) + 1;
  drawCell(cell, blind(), turn && answers.length > 1 ? `answer ${turn} of ${answers.length}` : '');
  $('notes').value = drafts.get(id)?.notes ?? '';
  $('grounding').value = drafts.get(id)?.grounding ?? '';
  const i = rows.findIndex(row => row.id === id);
  if (i >= 0) index = i;
  markRow(i, rows.length + left);
}

function showEmpty(title, text) {
  cell = null;
  $('notes').value = '';
  drawEmpty(title, text);
  markRow(-1, rows.length + left);
}

async function show(i) {
  if (left && (i >= rows.length || rows[i]?.case === rows.at(-1).case)) await loadRows(rows.at(-1).id);
  index = Math.max(0, Math.min(i, rows.length));
  if (index < rows.length) return showCell(rows[index].id);
  if (!pending && filters.status.value === 'pending') return showEmpty('Nothing left to judge', 'Every verdict is saved. You can close this page.');
  if (!rows.length) return showEmpty('No cell matches', 'Try another filter.');
  showEmpty('End of the list', 'Press S to go round again, or change the filter.');
}

async function reload() {
  const shown = cell?.id;
  await loadRows();
  await show(Math.max(0, rows.findIndex(row => row.id === shown)));
}

const skip = () => act(() => index >= rows.length ? reload() : show(index + 1));
const back = () => act(() => show(index - 1));

function judge(score) {
  // A key pressed before the next cell is on the screen must not judge it.
  if (running || !cell) return;
  const {id, digest, case: name} = cell;
  const verdict = {
    id, digest, score, adjudicator: adjudicator(), notes: $('notes').value.trim(),
    correct_but_ungrounded: JSON.parse($('grounding').value || 'null'),
  };
  const draft = typed();
  act(async () => {
    try {
      undoable.push({id, verdict: (await api('verdict', {}, verdict)).verdict, draft});
    } catch (e) {
      $('saved').textContent = '';
      if (e.status === 409) await showCell(id);
      throw new Error(`Not saved: ${e.message}.`);
    }
    drafts.delete(id);
    updateRow(id, {status: 'judged', score, mine: true});
    $('saved').textContent = `Saved ${name}: ${scoreName(score).toLowerCase()}`;
    await show(rows[index]?.id === id ? index + 1 : index);
  });
}

async function withdraw({id, verdict, draft}) {
  await api('undo', {}, {verdict, adjudicator: adjudicator()});
  const i = undoable.findIndex(u => u.verdict === verdict);
  if (i >= 0) undoable.splice(i, 1);
  if (draft) drafts.set(id, draft);
  if (rows.some(row => row.id === id)) updateRow(id, {mine: false});
  else await loadRows();
  await showCell(id);
  $('saved').textContent = `Undid a verdict on ${cell.case}`;
}

const undo = () => act(() => undoable.length && withdraw(undoable.at(-1)));

const keys = {
  1: () => judge(1), 5: () => judge(0.5), 0: () => judge(0),
  s: skip, j: skip, arrowright: skip, k: back, arrowleft: back, u: undo,
  n: () => $('notes').focus(), m: () => $('names').click(), '/': () => filters.search.focus(),
};

document.addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches('textarea, select, input:not([type=checkbox])')) {
    if (event.key === 'Escape' || event.key === 'Enter' && !event.shiftKey && !event.target.matches('select')) {
      event.preventDefault();
      event.target.blur();
    }
    return;
  }
  const action = keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || !running && (action === skip || action === back)) action();
});

document.addEventListener('click', event => {
  const button = event.target.closest('button');
  if (!button) return;
  const {score, id, verdict} = button.dataset;
  if (event.detail) button.blur(); // or the space bar would press it again
  if (score && event.detail < 2) judge(Number(score));
  if (id) act(() => show(rows.findIndex(row => row.id === id)));
  if (verdict) act(() => withdraw({id: cell.id, verdict}));
});

// A list chosen from with the mouse hands the keys back to judging.
let pointing = false;
document.addEventListener('pointerdown', () => pointing = true);
document.addEventListener('keydown', () => pointing = false);
document.addEventListener('change', event => pointing && event.target.matches('select') && event.target.blur());

$('skip').onclick = skip;
$('back').onclick = back;
$('undo').onclick = undo;
$('notes').oninput = $('grounding').oninput = () => cell && drafts.set(cell.id, typed());
$('filters').oninput = () => act(reload);
$('filters').onsubmit = event => event.preventDefault();
$('names').onchange = () => {
  filters.competitor.value = '';
  act(reload);
};
$('adjudicator').onchange = () => {
  sessionStorage.adjudicator = adjudicator();
  if (blind()) act(reload);
};

act(async () => {
  const setup = await api('setup');
  if (setup.title) document.title = $('title').textContent = setup.title;
  $('adjudicator').value = sessionStorage.adjudicator ?? setup.adjudicator;
  $('grounding').hidden = !setup.grounding;
  await reload();
});
