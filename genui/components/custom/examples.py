"""A kanban board, which no other component can show. It draws built-in components and calls a tool."""

from genui.components.examples import Example

_HTML = """\
<div id="board"></div>
<template id="task">
  <li draggable="true">
    <b></b>
    <small></small>
    <footer><span></span><button>←</button><button>→</button></footer>
  </li>
</template>"""

_CSS = """\
#board { display: grid; grid-template-columns: repeat(auto-fit, minmax(180px, 1fr)); gap: 10px }
section { padding: 8px; border-radius: var(--radius-large); background: var(--bg-subtle) }
h2 { display: flex; justify-content: space-between; padding: 2px 4px 8px }
h2 span, small { color: var(--muted); font-weight: normal }
ul { display: grid; gap: 6px; padding: 0 }
li { display: grid; padding: 8px 6px 6px 10px; border: var(--line); border-radius: var(--radius) }
li { background: var(--bg); cursor: grab }
b { font-weight: var(--medium) }
footer { display: flex; align-items: center; margin-top: 4px }
footer > span { flex: 1 }
footer button { border: 0; padding: 0 8px; color: var(--muted) }"""

_SCRIPT = """\
const stages = ["To do", "In progress", "Done"];
for (const task of view.data) if (!stages.includes(task.stage)) stages.push(task.stage);
const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
let dragged;

async function move(task, stage) {
  if (task.stage === stage) return;
  await view.callTool("move_task", { id: task.id, stage });
  task.stage = stage;
  draw();
  document.getElementById(task.id).querySelector("button:not([hidden])").focus();
}

function card(task) {
  const item = document.querySelector("#task").content.firstElementChild.cloneNode(true);
  item.id = task.id;
  item.querySelector("b").textContent = task.title;
  item.querySelector("small").textContent = `${task.id} · ${task.team}`;
  const tone = { High: "danger", Medium: "warning" }[task.priority] ?? "neutral";
  view.render(item.querySelector("span"), { type: "badge", text: "{{priority}}", tone }, task);
  item.querySelectorAll("button").forEach((button, isForward) => {
    const stage = stages[stages.indexOf(task.stage) + (isForward ? 1 : -1)];
    button.hidden = !stage;
    button.ariaLabel = `Move ${task.id} to ${stage}`;
    button.onclick = () => move(task, stage);
  });
  item.ondragstart = () => (dragged = task);
  item.ondragend = () => (dragged = null);
  return item;
}

function column(stage) {
  const tasks = view.data.filter((task) => task.stage === stage);
  const [section, heading, list] = [make("section"), make("h2", stage), make("ul")];
  heading.append(make("span", tasks.length));
  list.append(...tasks.map(card));
  section.append(heading, list);
  section.ondragover = (event) => event.preventDefault();
  section.ondrop = () => dragged && move(dragged, stage);
  return section;
}

function draw() {
  document.querySelector("#board").replaceChildren(...stages.map(column));
}
draw();"""

_TASKS = [
    {"id": f"T-{31 + n}", "title": title, "team": team, "priority": priority, "stage": stage}
    for n, (title, team, priority, stage) in enumerate(
        [
            ("Refund part of an order", "Payments", "High", "To do"),
            ("Translate the receipt", "Storefront", "Low", "To do"),
            ("Warn when stock runs low", "Warehouse", "Medium", "To do"),
            ("Retry refused cards", "Payments", "High", "In progress"),
            ("Print labels in batches", "Warehouse", "Medium", "In progress"),
            ("Offer gift wrapping", "Storefront", "Low", "Done"),
        ]
    )
]

TASK_BOARD = Example(
    "Task board",
    "A kanban board with built-in badges. Dragging a card, or its arrows, calls a tool.",
    {"type": "custom", "html": _HTML, "css": _CSS, "script": _SCRIPT, "tools": ["move_task"]},
    _TASKS,
)
