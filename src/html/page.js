// Joins the timelines, the table of stages, the pictures and the keys. Text is only ever set as text.
/* global Timeline, element */

document.documentElement.classList.add("has-scripts");

const all = (selector) => [...document.querySelectorAll(selector)];
const stages = document.querySelector("#stages tbody");
const timelines = all(".timeline").map((box) => new Timeline(box, showRow));
const viewer = element("dialog", document.body, {onclick: () => viewer.close()});
let timeline = timelines[0]; // that takes the keys

// Marks a stage's row, and shows its details.
function showRow(id) {
    const row = document.getElementById(id);
    const details = document.getElementById(id.replace("stage", "details"));
    for (const old of all(".selected")) old.classList.remove("selected");
    if (details) details.classList.add("selected");
    if (!row) return;
    row.classList.add("selected");
    const box = row.closest(".scroll");
    const [inner, outer] = [row.getBoundingClientRect(), box.getBoundingClientRect()];
    if (inner.top < outer.top + 40 || inner.bottom > outer.bottom)
        box.scrollTop += inner.top - outer.top - outer.height / 2;
}

function selectRow(id) {
    showRow(id);
    if (timeline) timeline.selectTarget(id);
}

function enlarge(image) {
    if (!image) return;
    viewer.textContent = "";
    viewer.append(image.cloneNode(), image.alt);
    if (!viewer.open) viewer.showModal();
}

function sortBy(heading) {
    const order = (row) => Number(row.cells[heading.cellIndex].dataset.order);
    const [first, second] = heading.cellIndex ? ["descending", "ascending"] : ["ascending", "descending"];
    const reverses = heading.getAttribute("aria-sort") === first;
    for (const other of all("#stages th")) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", reverses ? second : first);
    for (const row of [...stages.rows].sort((a, b) => (reverses ? -1 : 1) * (order(a) - order(b))))
        stages.append(row);
}

function click(event) {
    const link = event.target.closest("a[href^='#details-']");
    const row = event.target.closest("tr[id^='stage-']");
    if (event.target.matches("figure img")) enlarge(event.target);
    if (!link && !row) return;
    event.preventDefault();
    selectRow(row ? row.id : link.hash.replace("#details", "stage"));
    const details = document.querySelector("article.selected");
    const top = details ? details.getBoundingClientRect().top : 0;
    if (top < 0 || top > window.innerHeight - 100) details.scrollIntoView();
}

// As passtime names it.
function keyName({key, shiftKey, ctrlKey, altKey, metaKey}) {
    const shift = shiftKey ? "Shift-" : "";
    if (metaKey || (altKey && !ctrlKey && key.length > 1)) return "";
    if (ctrlKey && !altKey) return "Ctrl-" + key.toUpperCase();
    if (key.startsWith("Arrow")) return shift + key.slice("Arrow".length);
    return {Escape: "Esc", " ": "Space"}[key] || key;
}

// In the table of stages, this selects. Elsewhere it scrolls.
function moveInTable(direction) {
    const now = document.querySelector("tr.selected");
    if (!now || !stages.closest(".scroll").contains(document.activeElement)) {
        window.scrollBy(0, 40 * direction);
        return;
    }
    const next = direction > 0 ? now.nextElementSibling : now.previousElementSibling;
    if (next && next.id) selectRow(next.id);
}

const keys = new Map(all("[data-action] kbd").map((key) => [key.textContent, key.parentNode.dataset.action]));
const actions = {
    up: () => moveInTable(-1),
    down: () => moveInTable(1),
    picture: () => enlarge(document.querySelector("article.selected img") || document.querySelector(".picture img")),
    frame_picture: () => enlarge(document.querySelector(".picture img")),
    help: () => {
        const list = document.getElementById("keys");
        list.open = !list.open;
        if (list.open) list.scrollIntoView();
    },
};

function press(event) {
    const name = keyName(event);
    const action = keys.get(name);
    const operates = ["Enter", "Space"].includes(name) && event.target.matches("a, button, summary");
    if (!action || operates || name === "Tab") return;
    if (viewer.open) viewer.close();
    else if (actions[action]) actions[action]();
    else if (!timeline || !timeline.act(action)) return;
    event.preventDefault();
}

document.addEventListener("keydown", press);
document.addEventListener("click", click);
for (const one of timelines) one.box.addEventListener("focusin", () => (timeline = one));
if (stages) {
    stages.closest(".scroll").tabIndex = 0;
    for (const cell of stages.rows[0].querySelectorAll("[data-order]")) {
        const heading = stages.parentNode.tHead.rows[0].cells[cell.cellIndex];
        const textContent = heading.textContent;
        heading.textContent = "";
        element("button", heading, {textContent, onclick: () => sortBy(heading)});
    }
    if (document.getElementById("details")) selectRow(stages.rows[0].id);
}
