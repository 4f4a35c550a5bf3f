// Draws a timeline on its canvas. chart.h says what the rows and marks hold.
/* exported RULER, drawTimeline, rowHeight */
"use strict";

const RULER = 22;
const FONT = "12px system-ui, sans-serif";

function rowHeight(row, countsFrames) {
    return {heading: 26, events: 24, levels: 32, bars: countsFrames ? 260 : 110}[row.kind];
}

// A text that is too long loses its middle, because names often differ only at their ends.
function drawText(pen, text, x, y, room) {
    if (room < 18) return;
    const letters = Array.from(text);
    for (let kept = letters.length, width; kept && (width = pen.measureText(text).width) > room;) {
        kept = Math.min(kept - 1, Math.floor((kept * room) / width));
        const tail = kept < 8 ? 0 : Math.floor(kept / 3);
        text = kept ? [...letters.slice(0, kept - tail), "…", ...letters.slice(letters.length - tail)].join("") : "";
    }
    pen.fillText(text, x, y);
}

function drawRuler({pen, colour, view}) {
    const rough = (view.length * 90) / view.plotWidth;
    const power = 10 ** Math.max(Math.floor(Math.log10(rough)), 0);
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const units = [[1e9, " s"], [1e6, " ms"], [1e3, " µs"], [0, " ns"]];
    const [size, unit] = view.countsFrames ? [1, ""] : units.find(([ns]) => view.start + view.length >= ns);
    const decimals = Math.max(0, -Math.floor(Math.log10(step / (size || 1))));
    for (let i = 0, first = Math.ceil(view.start / step); i * step <= view.length; i++) {
        const place = (first + i) * step;
        const x = Math.round(view.xOf(view.countsFrames ? place + 0.5 : place));
        const label = (place / (size || 1)).toFixed(decimals) + unit;
        pen.fillStyle = colour("line");
        pen.fillRect(x, 4, 1, view.height);
        pen.fillStyle = colour("faint");
        if (x + 4 + pen.measureText(label).width <= view.width) pen.fillText(label, x + 4, 10);
    }
}

// At least a pixel wide, so that nothing short is lost.
function boxOf(view, mark) {
    const left = Math.max(view.xOf(mark.start), view.gutter - 2);
    const right = Math.min(view.xOf(mark.end), view.width + 2);
    return [Math.round(left), Math.max(Math.round(right) - Math.round(left), 1)];
}

// Where several marks share a pixel, the tallest stands for them.
function tallestPerPixel(view, marks, heightOf) {
    const kept = new Map();
    for (const mark of marks) {
        const x = boxOf(view, mark)[0];
        if (!kept.has(x) || heightOf(mark) > heightOf(kept.get(x))) kept.set(x, mark);
    }
    return [...kept.values()];
}

// Where events are too dense to tell apart, each is as tall as it is long, so that spikes show.
function drawDenseEvents({pen, colour, view}, row, marks) {
    const lengthOf = (mark) => (mark.values[0] === 1 ? mark.end - mark.start : 0);
    const longest = marks.reduce((most, mark) => Math.max(most, lengthOf(mark)), 1);
    pen.fillStyle = colour(row.styles[0]);
    for (const mark of tallestPerPixel(view, marks, lengthOf)) {
        const [x, width] = boxOf(view, mark);
        const height = ((row.height - 4) * lengthOf(mark)) / longest;
        pen.globalAlpha = 0.3;
        pen.fillRect(x, row.top + 2, width, row.height - 4);
        pen.globalAlpha = 1;
        pen.fillRect(x, row.top + row.height - 2 - height, width, height);
    }
}

function drawEvents({pen, colour, view}, row, marks) {
    const narrow = (mark) => !mark.alarms && view.xOf(mark.end) - view.xOf(mark.start) < 3;
    if (marks.length > view.plotWidth) {
        drawDenseEvents({pen, colour, view}, row, marks.filter(narrow));
        marks = marks.filter((mark) => !narrow(mark));
    }
    for (const mark of marks) {
        const [x, width] = boxOf(view, mark);
        const solid = mark.values[0] === 1;
        pen.globalAlpha = Math.max(mark.values[0], 0.15);
        pen.fillStyle = colour(mark.alarms ? "bad" : row.styles[0]);
        pen.fillRect(x, row.top + 2, width > 3 ? width - 1 : width, row.height - 4);
        pen.globalAlpha = 1;
        pen.fillStyle = colour(solid ? "on-block" : "text");
        const label = (mark.alarms ? "! " : "") + mark.label;
        drawText(pen, label, x + 5, row.top + row.height / 2 + 1, width - 9);
    }
}

function drawLevels({pen, colour, view}, row, marks) {
    const bottom = row.top + row.height - 1;
    pen.fillStyle = colour(row.styles[0]);
    // The mean is solid, and the peak behind it is pale.
    for (const [value, alpha] of [[1, 0.45], [0, 0.6]]) {
        pen.globalAlpha = alpha;
        pen.beginPath();
        for (const mark of marks) {
            const [x, width] = boxOf(view, mark);
            const height = Math.max(mark.values[value] * (row.height - 5), 1);
            pen.rect(x, bottom - height, width, height);
        }
        pen.fill();
    }
    pen.globalAlpha = 1;
}

function drawBars({pen, colour, view}, row, all) {
    const marks = tallestPerPixel(view, all, (mark) => mark.time).sort((a, b) => a.time - b.time);
    const slowest = marks[marks.length - 1];
    const tallest = Math.max(slowest ? slowest.time : 1, 1.1 * row.budget);
    const peak = view.scalesToBudget && row.budget ? 2 * row.budget : tallest;
    const bottom = row.top + row.height - 6;
    const yOf = (time) => bottom - Math.min(time / peak, 1) * (row.height - 16);
    for (const mark of marks) {
        const [x, whole] = boxOf(view, mark);
        const width = whole > 4 ? whole - 1 : whole;
        let below = 0;
        row.styles.forEach((style, part) => {
            const above = below + mark.values[1 + part];
            pen.fillStyle = colour(style);
            pen.fillRect(x, yOf(above), width, yOf(below) - yOf(above));
            below = above;
        });
        pen.fillStyle = colour("text");
        if (mark.values[0]) pen.fillRect(x, yOf(mark.values[0]) - 0.75, width, 1.5);
        pen.fillStyle = colour("bad");
        if (mark.alarms) pen.fillRect(x, bottom + 2, Math.max(width, 2), 3);
    }
    pen.fillStyle = colour("good");
    if (row.budget) pen.fillRect(view.gutter, Math.round(yOf(row.budget)), view.plotWidth, 1);
    const labels = row.budget ? [[row.budgetLabel, yOf(row.budget), "good"]] : [];
    if (slowest && slowest.time <= peak && Math.abs(yOf(slowest.time) - yOf(row.budget)) > 12)
        labels.push([slowest.label, yOf(slowest.time), "faint"]);
    return labels;
}

// The name of a row, and at its right the labels of its scale.
function drawGutter({pen, colour, view}, row, labels) {
    let room = view.gutter - 8;
    pen.textAlign = "right";
    for (const [text, y, style] of labels) {
        pen.fillStyle = colour(style);
        pen.fillText(text, view.gutter - 6, y);
    }
    pen.textAlign = "left";
    pen.fillStyle = colour(row.kind === "heading" ? "text" : "faint");
    const y = row.top + (row.kind === "bars" ? row.height - 10 : row.height / 2 + 1);
    if (row.kind === "heading") {
        pen.font = "600 " + FONT;
        room = view.width;
    }
    drawText(pen, row.name, 0, y, room);
    pen.font = FONT;
}

function drawRow(context, row) {
    const {pen, colour, view} = context;
    const marks = row.marks.filter((mark) => mark.end >= view.start && mark.start <= view.start + view.length);
    let labels = [];
    pen.save();
    pen.beginPath();
    pen.rect(view.gutter, row.top, view.plotWidth, row.height);
    pen.clip();
    if (row.kind === "events") drawEvents(context, row, marks);
    if (row.kind === "levels") drawLevels(context, row, marks);
    if (row.kind === "bars") labels = drawBars(context, row, marks);
    pen.strokeStyle = colour("text");
    pen.lineWidth = 2;
    for (const mark of marks.filter((one) => view.isSelected(one, row))) {
        const [x, width] = boxOf(view, mark);
        pen.strokeRect(x, row.top + 2, width, row.height - 4);
    }
    pen.restore();
    drawGutter(context, row, labels);
}

function drawTimeline(canvas, view) {
    const ratio = Math.min(window.devicePixelRatio, 16000 / view.height);
    const style = getComputedStyle(canvas);
    const colours = new Map();
    const colour = (name) => {
        if (!colours.has(name)) colours.set(name, style.getPropertyValue("--" + name));
        return colours.get(name);
    };
    canvas.width = view.width * ratio;
    canvas.height = view.height * ratio;
    const pen = canvas.getContext("2d");
    pen.scale(ratio, ratio);
    pen.font = FONT;
    pen.textBaseline = "middle";
    drawRuler({pen, colour, view});
    for (const row of view.rows) drawRow({pen, colour, view}, row);
}
