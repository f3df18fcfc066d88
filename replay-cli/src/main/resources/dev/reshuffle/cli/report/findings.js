'use strict';

/** Shows the story of one finding at a time, and highlights its causes everywhere. */
(() => {
  // This script runs last, and hides the other stories before the browser paints again.
  document.body.classList.remove('loading');
  const links = [...document.querySelectorAll('#findings nav a')];
  if (links.length === 0) return;
  const clear = document.getElementById('clear');
  const overview = document.querySelector('#timeline .chart');
  const storyOf = (link) => document.querySelector(link.hash);
  const linkInAddress = () => links.find((link) => link.hash === location.hash);

  function highlight(positions) {
    timeline.highlight(overview, positions);
    eventTable.highlight(positions);
    clear.hidden = positions.size === 0;
  }

  function select(chosen) {
    for (const link of links) {
      link.setAttribute('aria-current', link === chosen);
      // The list is one stop for the Tab key; the arrow keys move within it.
      link.tabIndex = link === chosen ? 0 : -1;
      storyOf(link).hidden = link !== chosen;
    }
    const story = storyOf(chosen);
    const causes = new Set(story.dataset.causes.split(' ').map(Number));
    story.querySelectorAll('.chart').forEach((closeUp) => timeline.highlight(closeUp, causes));
    highlight(causes);
  }

  function choose(link) {
    select(link);
    link.focus();
    history.replaceState(null, '', link.hash);
  }

  links.forEach((link, index) => {
    link.addEventListener('click', (event) => {
      event.preventDefault();
      choose(link);
    });
    link.addEventListener('keydown', (event) => {
      const moves = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: links.length - 1, ' ': index };
      if (links[moves[event.key]]) {
        event.preventDefault();
        choose(links[moves[event.key]]);
      }
    });
  });
  clear.addEventListener('click', () => {
    highlight(new Set());
    overview.focus();
  });
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape' && !event.target.closest('form')) highlight(new Set());
  });
  addEventListener('hashchange', () => linkInAddress() && select(linkInAddress()));
  select(linkInAddress() ?? links[0]);
})();
