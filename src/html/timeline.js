// What keys, the mouse and fingers do to a timeline. The steps are those of tui/common/axis.c.
/* global RULER, drawTimeline, rowHeight */
/* exported Timeline, element */

function element(tag, parent, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function readRow([kind, name, budgetLabel, styles, budget, list]) {
    const marks = list.map(([start, length, label, note, target, alarms, ...values]) => {
        const time = values.slice(1).reduce((sum, part) => sum + part, 0);
        return {start, end: start + length, label, note, target, alarms, values, time};
    });
    marks.sort((a, b) => a.start - b.start);
    return {kind, name, budgetLabel, styles: styles.split(" "), budget, marks};
}

class Timeline {
    // onPick gets the target of each mark that the user selects.
    constructor(box, onPick) {
        const data = JSON.parse(box.firstElementChild.textContent);
        this.box = box;
        this.onPick = onPick;
        this.countsFrames = data.countsFrames;
        this.first = this.start = data.start;
        this.whole = this.length = Math.max(data.end - data.start, 1);
        this.rows = data.rows.map(readRow);
        this.height = RULER;
        for (const row of this.rows) {
            row.top = this.height;
            row.height = rowHeight(row, this.countsFrames);
            this.height += row.height;
        }
        this.selection = null;
        this.pointers = new Map();
        this.build();
    }

    build() {
        const bar = element("div", this.box, {className: "toolbar"});
        this.status = element("output", bar);
        const buttons = [["−", "zoom_out", "Zoom out"], ["+", "zoom_in", "Zoom in"], ["Fit", "fit", "Show all"]];
        if (this.rows.some((row) => row.budget))
            buttons.unshift(["Scale", "scale", "Scale to the bars, or to the budget"]);
        for (const [textContent, action, title] of buttons)
            element("button", bar, {textContent, title, onclick: () => this.act(action)});
        this.canvas = element("canvas", this.box, {tabIndex: 0});
        this.canvas.setAttribute("aria-label", "Timeline");
        this.canvas.style.height = this.height + "px";
        this.thumb = element("i", element("div", this.box, {className: "extent"}));
        this.tip = element("div", this.box, {className: "tip", hidden: true});
        this.canvas.onpointerdown = (event) => this.press(event);
        this.canvas.onpointermove = (event) => this.move(event);
        this.canvas.onpointerup = this.canvas.onpointercancel = (event) => this.release(event);
        this.canvas.onpointerleave = () => (this.tip.hidden = true);
        this.canvas.addEventListener("wheel", (event) => this.turn(event), {passive: false});
        new ResizeObserver(() => this.draw()).observe(this.canvas);
        matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
        this.draw();
    }

    draw() {
        this.width = this.canvas.clientWidth;
        this.gutter = this.countsFrames ? 58 : this.width < 600 ? 84 : 190;
        this.plotWidth = Math.max(this.width - this.gutter, 1);
        this.thumb.parentNode.style.marginLeft = this.gutter + "px";
        this.thumb.style.left = (100 * (this.start - this.first)) / this.whole + "%";
        this.thumb.style.width = (100 * this.length) / this.whole + "%";
        this.tip.hidden = true;
        drawTimeline(this.canvas, this);
    }

    xOf(place) {
        return this.gutter + ((place - this.start) * this.plotWidth) / this.length;
    }

    placeOf(x) {
        return this.start + ((x - this.gutter) * this.length) / this.plotWidth;
    }

    allowed(length) {
        return Math.min(Math.max(length, this.countsFrames ? 10 : 100), this.whole);
    }

    show(start, length) {
        this.length = this.allowed(length);
        this.start = Math.max(this.first, Math.min(start, this.first + this.whole - this.length));
        this.draw();
    }

    pan(share) {
        this.show(this.start + share * this.length, this.length);
    }

    // The pivot keeps its place on the screen.
    zoom(pivot, factor) {
        const length = this.allowed(this.length / factor);
        this.show(pivot - ((pivot - this.start) * length) / this.length, length);
    }

    zoomAboutSelection(factor) {
        let [start, end] = [this.start, this.start + this.length];
        const mark = this.selection && this.selection.mark;
        if (mark && mark.end >= start && mark.start <= end)
            [start, end] = [Math.max(mark.start, start), Math.min(mark.end, end)];
        this.zoom((start + end) / 2, factor);
    }

    zoomToSelection() {
        if (!this.selection) return;
        const {start, end} = this.selection.mark;
        const length = this.allowed(1.25 * (end - start));
        this.show((start + end - length) / 2, length);
    }

    isSelected(mark, row) {
        const selected = this.selection && this.selection.mark;
        return mark === selected ||
            Boolean(selected && mark.target && row.kind === "events" && mark.target === selected.target);
    }

    describe(box, mark) {
        box.textContent = "";
        if (!mark) return;
        element("b", box, {textContent: mark.label});
        box.append(" " + mark.note);
    }

    // Takes a row and a mark, or null.
    select(selection) {
        const mark = selection && selection.mark;
        this.selection = selection;
        this.describe(this.status, mark);
        if (mark && (mark.end <= this.start || mark.start >= this.start + this.length))
            this.show(mark.start - Math.max(this.length - mark.end + mark.start, this.length / 5) / 2, this.length);
        else this.draw();
    }

    pick(selection) {
        this.select(selection);
        if (selection && selection.mark.target) this.onPick(selection.mark.target);
    }

    find(rows, wanted) {
        return rows.flatMap((row) => row.marks.filter(wanted).map((mark) => ({row, mark})))
            .sort((a, b) => a.mark.start - b.mark.start);
    }

    stages() {
        return this.find(this.rows.filter((row) => row.kind === "events"), (mark) => mark.target);
    }

    selectTarget(target) {
        this.select(this.stages().find(({mark}) => mark.target === target) || null);
    }

    // Among the stages, or else in the selected row.
    step(direction, onlySlow) {
        const now = this.selection;
        const row = now ? now.row : this.rows.find((one) => one.marks.length);
        let list = onlySlow || (now && !now.mark.target) ? [] : this.stages();
        if (!list.length && row)
            list = this.find([row], (mark) => !onlySlow || mark.alarms || this.isSelected(mark, row));
        let place = list.findIndex(({mark}) => now && mark === now.mark);
        if (place < 0) place = list.findIndex((one) => this.isSelected(one.mark, one.row));
        const next = list[place < 0 && direction < 0 ? list.length - 1 : place + direction];
        if (next) this.pick(next);
    }

    // False for an action that is not a timeline's.
    act(action) {
        const shares = {left: -0.1, right: 0.1, left_fast: -0.5, right_fast: 0.5};
        const factors = {zoom_in: 1.5, zoom_out: 1 / 1.5, zoom_in_fast: 4, zoom_out_fast: 0.25};
        const steps = {next_event: 1, previous_event: -1, next_slow: 1, previous_slow: -1};
        if (shares[action]) this.pan(shares[action]);
        else if (factors[action]) this.zoomAboutSelection(factors[action]);
        else if (steps[action]) this.step(steps[action], action.endsWith("slow"));
        else if (action === "zoom_to_selection") this.zoomToSelection();
        else if (action === "fit") this.show(this.first, this.whole);
        else if (action === "back") this.select(null);
        else if (action === "scale") {
            this.scalesToBudget = !this.scalesToBudget;
            this.draw();
        } else return false;
        return true;
    }

    // The mark under the pointer. Of several narrow ones there, the one that stands out.
    markAt({offsetX: x, offsetY: y, pointerType}) {
        const row = this.rows.find((one) => y >= one.top && y < one.top + one.height);
        if (!row || x < this.gutter) return null;
        const size = {
            events: (mark) => (mark.values[0] === 1 ? mark.end - mark.start : -1), // a single one before a run
            levels: (mark) => mark.values[1],
            bars: (mark) => mark.time,
        }[row.kind];
        for (const reach of [0.75, pointerType === "touch" ? 12 : 4]) {
            const [from, to] = [this.placeOf(x - reach), this.placeOf(x + reach)];
            const near = row.marks.filter((mark) => mark.start <= to && mark.end >= from);
            if (near.length) return {row, mark: near.reduce((a, b) => (size(b) > size(a) ? b : a))};
        }
        return null;
    }

    press(event) {
        if (event.button) return;
        this.canvas.setPointerCapture(event.pointerId);
        this.pointers.set(event.pointerId, event.offsetX);
        this.travel = this.pointers.size > 1 ? Infinity : 0;
    }

    move(event) {
        const before = this.pointers.get(event.pointerId);
        if (before === undefined) return this.hover(event);
        const x = event.offsetX;
        const other = [...this.pointers].find(([id]) => id !== event.pointerId);
        this.pointers.set(event.pointerId, x);
        this.travel += Math.abs(x - before);
        if (!other) return this.pan((before - x) / this.plotWidth);
        const gap = (place) => Math.max(Math.abs(place - other[1]), 20);
        return this.zoom(this.placeOf(other[1]), gap(x) / gap(before));
    }

    release(event) {
        if (this.pointers.delete(event.pointerId) && event.type === "pointerup" && this.travel < 5)
            this.pick(this.markAt(event));
    }

    hover(event) {
        const found = this.markAt(event);
        this.tip.hidden = !found;
        if (!found) return;
        this.describe(this.tip, found.mark);
        this.tip.style.left = "0";
        this.tip.style.left = Math.max(Math.min(event.offsetX + 12, this.width - this.tip.offsetWidth), 0) + "px";
        this.tip.style.top = this.canvas.offsetTop + event.offsetY + 16 + "px";
    }

    // The plain wheel is left to scroll the page.
    turn(event) {
        const pixels = event.deltaMode ? 30 : 1;
        const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
        if (event.ctrlKey)
            this.zoom(this.placeOf(event.offsetX), 1.5 ** Math.max(-1, Math.min((-event.deltaY * pixels) / 50, 1)));
        else if (sideways) this.pan(((event.deltaX || event.deltaY) * pixels) / this.plotWidth);
        else return;
        event.preventDefault();
    }
}
