const replies = [...document.querySelectorAll("main details")];
const selects = [...document.querySelectorAll("select[data-filter]")];
const search = document.getElementById("search");
const filters = document.getElementById("filters");

function fits(reply, { dataset: { filter }, value }) {
  if (filter === "verdict" && value === "not correct") return !["correct", "error"].includes(reply.dataset.verdict);
  return value === "" || reply.dataset[filter] === value;
}

function applyFilters() {
  const text = search.value.toLowerCase();
  for (const reply of replies) {
    const hasText = text === "" || reply.textContent.toLowerCase().includes(text);
    reply.hidden = !(hasText && selects.every((select) => fits(reply, select)));
  }
  const shown = replies.filter((reply) => !reply.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${replies.length} shown`;
}

function showGroup({ dataset, value }) {
  for (const select of selects.filter((select) => !["verdict", "mark"].includes(select.dataset.filter))) {
    select.value = select.dataset.filter === dataset.shows ? value : "";
  }
  applyFilters();
  document.getElementById("replies").scrollIntoView();
}

/** Names start from A, and figures from the highest. */
function sortBy(heading) {
  const headings = [...heading.parentElement.cells];
  const column = headings.slice(0, heading.cellIndex).reduce((sum, cell) => sum + cell.colSpan, 0);
  const isAscending = heading.ariaSort ? heading.ariaSort === "descending" : column === 0;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = isAscending ? "ascending" : "descending";
  const figure = (text) => (Number.isNaN(parseFloat(text)) ? -Number.MAX_VALUE : parseFloat(text));
  const compare = (a, b) => (column === 0 ? a.localeCompare(b, "en", { numeric: true }) : figure(a) - figure(b));
  const body = heading.closest("table").tBodies[0];
  const text = (row) => row.cells[column].textContent;
  body.append(...[...body.rows].sort((a, b) => (isAscending ? 1 : -1) * compare(text(a), text(b))));
}

function revealMark({ target }) {
  const mark = target.open && target.querySelector("mark");
  if (mark) mark.parentElement.scrollTop = mark.offsetTop - mark.parentElement.clientHeight / 2;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-shows]")) showGroup(target);
  if (target.matches(".sort")) sortBy(target.parentElement);
});
document.addEventListener("toggle", revealMark, true);
filters.addEventListener("input", applyFilters);
// After Back, a browser restores the filters' values only once the page has loaded.
addEventListener("pageshow", () => setTimeout(applyFilters));
applyFilters();
