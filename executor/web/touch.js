// Controls on the screen: a stick under each thumb, wherever it lands, and the player's buttons.

/** @typedef {{ touchButton(name: string, isDown: boolean): void, touchSticks(...axes: number[]): void }} Game */

/** How far a thumb moves for a full push, in CSS pixels. */
const STICK_TRAVEL = 48;

const layer = /** @type {HTMLElement} */ (document.getElementById("touch"));
const controls = /** @type {HTMLElement[]} */ ([...layer.children]);
const usual = controls.map((control) => control.dataset.control);
/** @type {Record<string, [number, number]>} */
const sticks = { move: [0, 0], look: [0, 0] };
/** @type {Game} */
let game;
let touched = false;
let shown = "";

/** @returns {boolean} Whether the screen was the last thing used. */
export function isTouched() {
    return touched;
}

/**
 * @param {string} names With spaces between. A name that the page does not have is a move's button.
 * @returns {void}
 */
export function showControls(names) {
    const wanted = touched ? names : "";
    if (wanted === shown) return;
    shown = wanted;
    layer.hidden = !wanted;
    const moves = wanted.split(" ").filter((name) => name && !usual.includes(name));
    moves.forEach((name, place) => (buttonFor(name).dataset.place = `${place}`));
    for (const control of controls) {
        control.hidden = !wanted.split(" ").includes(control.dataset.control ?? "");
        if (control.hidden) control.dispatchEvent(new Event("pointercancel"));
    }
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function buttonFor(name) {
    let button = controls.find((control) => control.dataset.control === name);
    if (!button) {
        button = Object.assign(document.createElement("div"), { className: "button", textContent: name.replaceAll("_", " ") });
        button.dataset.control = name;
        controls.push(layer.appendChild(button));
        watch(button);
    }
    return button;
}

/**
 * @param {HTMLElement} control
 * @returns {void}
 */
function watch(control) {
    const name = control.dataset.control ?? "";
    const knob = /** @type {HTMLElement} */ (control.firstElementChild ?? control);
    /** @type {PointerEvent | undefined} */
    let first;

    /** @type {(event?: PointerEvent) => void} With none, the finger has gone. */
    const follow = (event) => {
        knob.classList.toggle("held", Boolean(event));
        if (!(name in sticks)) return game.touchButton(name, Boolean(event));
        const [x, y] = event && first ? [event.clientX - first.clientX, event.clientY - first.clientY] : [0, 0];
        const scale = 1 / Math.max(STICK_TRAVEL, Math.hypot(x, y));
        sticks[name] = [x * scale, -y * scale];
        game.touchSticks(...sticks.move, ...sticks.look);
        knob.style.cssText = event ? `left: ${event.clientX - control.offsetLeft - 36}px; top: ${event.clientY - control.offsetTop - 36}px` : "";
    };
    control.addEventListener("pointerdown", (event) => {
        if (!first) follow((first = event));
    });
    control.addEventListener("pointermove", (event) => {
        if (name in sticks && event.pointerId === first?.pointerId) follow(event);
    });
    for (const end of ["pointerup", "pointercancel"]) {
        control.addEventListener(end, (event) => {
            if (first && (!(event instanceof PointerEvent) || event.pointerId === first.pointerId)) follow((first = undefined));
        });
    }
}

/**
 * @param {Game} receiver
 * @returns {void}
 */
export function watchTouches(receiver) {
    game = receiver;
    addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
    addEventListener("keydown", () => (touched = false), true);
    // The canvas must keep the focus, or the game pauses.
    layer.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    controls.forEach(watch);
}
