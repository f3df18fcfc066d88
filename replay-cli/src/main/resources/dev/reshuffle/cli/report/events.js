'use strict';

/** The table of events: filters it, and shows a page of it at a time. */
const eventTable = (() => {
  const PAGE = 50;
  const form = document.getElementById('filter');
  const { text, type, status, causes, count, previous, next } = form.elements;
  const body = document.getElementById('log').tBodies[0];
  const rows = [...body.rows].map((element) => ({
    element,
    at: Number(element.cells[0].textContent),
    text: [...element.cells].map((cell) => cell.textContent).join('\n') + '\n' + element.dataset.type,
  }));
  let highlighted = new Set();
  let matches = rows;
  let first = 0;

  /** A term matches as typed, but numbers match whole: "executor 1" is not "executor 12". */
  function pattern(term) {
    const literal = term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const before = /^\d/.test(term) ? '(?:^|\\D)' : '';
    const after = /\d$/.test(term) ? '(?!\\d)' : '';
    return new RegExp(before + literal + after, 'i');
  }

  function filter() {
    const patterns = text.value.split(',').map((term) => pattern(term.trim()));
    matches = rows.filter(
      (row) =>
        (!type.value || row.element.dataset.type === type.value) &&
        (!status.value || row.element.dataset.status === status.value) &&
        (!causes.checked || highlighted.has(row.at)) &&
        patterns.every((it) => it.test(row.text)),
    );
    turnTo(0);
  }

  function turnTo(index) {
    first = index - (index % PAGE);
    const page = matches.slice(first, first + PAGE);
    const number = (value) => value.toLocaleString('en-US');
    body.replaceChildren(...page.map((row) => row.element));
    count.value = page.length
      ? `${number(first + 1)}–${number(first + page.length)} of ${number(matches.length)}`
      : 'No event matches';
    previous.hidden = next.hidden = matches.length <= PAGE;
    // Not "disabled", which would drop the keyboard's focus on the last page.
    previous.setAttribute('aria-disabled', first === 0);
    next.setAttribute('aria-disabled', first + PAGE >= matches.length);
  }

  /** Marks the rows at these positions, and no others. */
  function highlight(positions) {
    highlighted = positions;
    rows.forEach((row) => row.element.classList.toggle('cause', positions.has(row.at)));
    if (causes.checked) filter();
  }

  /** Goes to the row at a position or, if that was left out, to the nearest. */
  function reveal(at) {
    const row = rows.reduce((best, it) => (Math.abs(it.at - at) < Math.abs(best.at - at) ? it : best));
    if (!matches.includes(row)) {
      form.reset();
      filter();
    }
    turnTo(matches.indexOf(row));
    row.element.tabIndex = -1;
    row.element.focus({ preventScroll: true });
    row.element.scrollIntoView({ block: 'center' });
  }

  form.addEventListener('input', filter);
  form.addEventListener('change', (event) => event.target === text || filter());
  form.addEventListener('submit', (event) => event.preventDefault());
  previous.addEventListener('click', () => first > 0 && turnTo(first - PAGE));
  next.addEventListener('click', () => first + PAGE < matches.length && turnTo(first + PAGE));
  document.addEventListener('click', (event) => {
    const mark = event.target.closest('.mark');
    const link = event.target.closest('a[href^="#event-"]');
    if (mark || link) {
      event.preventDefault();
      reveal(Number(mark ? mark.dataset.at : link.textContent));
    }
  });
  form.hidden = false;
  filter();
  return { highlight };
})();
