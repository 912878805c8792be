// The sheet in front of the game, which has the loading bar, the Play button and any failure.

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const button = /** @type {HTMLButtonElement} */ (document.getElementById("play"));

const hasFailed = () => document.body.dataset.screen === "failed";

/**
 * Names what is on show, for the style sheet. Nothing follows a failure.
 * @param {string} screen
 * @returns {void}
 */
export function setScreen(screen) {
    if (!hasFailed() && document.body.dataset.screen !== screen) document.body.dataset.screen = screen;
}

/**
 * @param {string} text
 * @returns {void}
 */
export function say(text) {
    if (!hasFailed()) message.textContent = text;
}

/**
 * @param {number} share From 0 to 1, or NaN where it is not known.
 * @returns {void}
 */
export function showProgress(share) {
    if (Number.isFinite(share)) progress.value = share;
    else progress.removeAttribute("value");
}

/**
 * @param {string} label
 * @returns {Promise<void>} Resolves when the button is pressed.
 */
export async function offer(label) {
    [progress.hidden, button.hidden, button.textContent] = [true, false, label];
    button.focus();
    await new Promise((resolve) => (button.onclick = resolve));
    button.hidden = true;
}

/** @returns {void} */
export function lift() {
    cover.hidden = !hasFailed();
}

/**
 * Only the first failure is shown, since the others follow from it.
 * @param {string} words For the visitor.
 * @param {unknown} [cause] For the console.
 * @returns {void}
 */
export function fail(words, cause = words) {
    console.error(cause);
    if (hasFailed()) return;
    say(words);
    setScreen("failed");
    cover.hidden = false;
    document.exitPointerLock?.();
    offer("Try again").then(() => location.reload());
}
