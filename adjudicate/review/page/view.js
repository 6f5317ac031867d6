// Draws the page. Text from a run only ever enters it as text nodes.

export const $ = id => document.getElementById(id);

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const scores = {1: ['good', 'Correct', '1'], 0.5: ['half', 'Partly correct', '½'], 0: ['bad', 'Wrong', '0']};
const describe = score => scores[score] ?? ['half', String(score), score.toFixed(2)];
export const scoreName = score => describe(score)[1];
const percent = x => (100 * x).toFixed(2) + '%';
const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export function banner(id, text) {
  $(id).textContent = text ?? '';
  $(id).hidden = !text;
}

// Of many models' scores, only those of the model on the screen fit.
function fitting(scores, competitor) {
  return scores.length > 6 && competitor ? scores.filter(s => !s.competitor || s.competitor === competitor) : scores;
}

export function drawProgress({judged, pending, scores, warning}, competitor) {
  $('bar').value = pending ? judged / (judged + pending) : 1;
  $('progress').textContent = `${judged.toLocaleString('en')} judged, ${pending.toLocaleString('en')} to go`;
  $('scores').replaceChildren(...fitting(scores ?? [], competitor).map((s, i, shown) => el('li', '',
    el('span', 'muted', [s.competitor !== shown[i - 1]?.competitor && s.competitor, s.label].filter(Boolean).join(' ')), ' ',
    el('strong', '', s.value === null ? '–' : percent(s.value)),
    s.low < s.high ? el('span', 'muted', ` can end at ${percent(s.low)} – ${percent(s.high)}`) : '')));
  banner('warning', warning);
}

export function drawChoices(select, names) {
  const chosen = select.value;
  select.length = 1;
  for (const name of names ?? []) select.add(new Option(name, name, false, name === chosen));
  select.hidden = !names?.length;
}

// Blind hides others' scores from someone who is giving a second opinion.
function badge(row, blind) {
  if (row.status === 'pending' || blind && !row.mine) return '';
  if (row.status === 'stale' || row.status === 'failed') return el('span', 'tag half', row.status);
  const [tone, , mark] = describe(row.score);
  return row.status === 'judged' ? el('span', `tag ${tone}`, mark) : el('span', 'tag', `auto ${mark}`);
}

export function rowItem(row, blind) {
  const name = el('span', 'name', row.case, row.competitor ? el('small', 'muted', row.competitor) : '');
  const button = el('button', '', name, badge(row, blind));
  button.dataset.id = row.id;
  button.title = row.case;
  return el('li', '', button);
}

export function markRow(index, total) {
  $('rows').querySelector('[aria-current]')?.removeAttribute('aria-current');
  const item = $('rows').children[index];
  item?.setAttribute('aria-current', 'true');
  item?.scrollIntoView({block: 'nearest'});
  $('count').textContent = (item ? `${(index + 1).toLocaleString('en')} of ` : '') + count(total, 'cell');
}

// Wrapped lines of code keep their indent, so that the nesting can still be read.
function hanging(text) {
  const lines = text.split('\n');
  return lines.length > 2000 ? [text] : lines.map(line => {
    const node = el('div', '', line || el('br'));
    node.style.setProperty('--hang', `${Math.min(line.search(/[^ ]|$/), 20) + 2}ch`);
    return node;
  });
}

function panel({title, text, code}) {
  const body = text.trim() ? el('pre', code ? 'code' : '', ...(code ? hanging(text) : [text])) : el('pre', 'muted', '(empty)');
  return el('section', 'panel', el('h3', '', title), body);
}

function pastItem(v) {
  const standing = v.undone ? 'undone' : v.stale ? 'stale' : v.counts ? 'counts' : 'overruled';
  const who = (v.adjudicator || 'no name') + (v.kind === 'human' ? '' : ` (${v.kind})`);
  const item = el('li', v.counts ? '' : 'muted',
    el('span', `tag ${describe(v.score)[0]}`, scoreName(v.score)),
    el('span', '', `${who}, ${new Date(v.at).toLocaleString()}: ${standing}`),
    el('span', 'notes', v.notes));
  if (!v.undone) {
    item.append(el('button', '', 'Withdraw'));
    item.lastChild.dataset.verdict = v.id;
  }
  return item;
}

function reason(cell) {
  const why = cell.status === 'stale' ? '' : cell.reason.replace(/^\w+$/, id => id.replaceAll('_', ' '));
  const lead = {pending: 'Queued', judged: 'Judged', automatic: `Scored ${cell.score} automatically`, failed: 'Failed, and takes no verdict'}[cell.status];
  const twins = cell.twins ? `${count(cell.twins, 'other model')} gave the same answer; the verdict counts for each` : '';
  return [[lead, why].filter(Boolean).join(cell.status === 'judged' ? ' · ' : ': '), twins].filter(Boolean).join(' · ');
}

export function drawCell(cell, blind, turn) {
  $('empty').hidden = true;
  $('cell').hidden = false;
  $('case').textContent = cell.case;
  $('turn').textContent = turn;
  $('competitor').textContent = cell.competitor ?? '';
  $('tags').replaceChildren(
    cell.category ? el('span', 'tag', cell.category) : '',
    ...(cell.flags ?? []).map(flag => el('span', 'tag flag', flag)));
  $('reason').textContent = reason(cell);
  $('stale').hidden = cell.status !== 'stale';
  const columns = [...$('columns').children];
  for (const column of columns) column.replaceChildren();
  for (const p of cell.panels ?? []) (columns.find(c => c.dataset.role === p.role) ?? columns[0]).append(panel(p));
  $('history').hidden = blind || !cell.history;
  $('history').replaceChildren(...(blind ? [] : cell.history ?? []).map(pastItem));
  document.querySelector('main').scrollTop = 0;
}

export function drawEmpty(title, text) {
  $('cell').hidden = true;
  $('empty').hidden = false;
  $('empty').firstChild.textContent = title;
  $('empty').lastChild.textContent = text;
}
