// What the game asks of its page. The other side is `game/demo/src/host/browser.rs`.

import { isTouched, showControls } from "./touch.js";

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

export const host = {
    isTouched,

    /** @type {(name: string) => string | null} */
    stored: (name) => localStorage.getItem(`surefoot/${name}`),

    /** @type {(name: string, text: string) => void} */
    store: (name, text) => localStorage.setItem(`surefoot/${name}`, text),

    /** @type {(screen: string, controls: string) => void} */
    show(screen, controls) {
        showControls(controls);
        if (document.body.dataset.screen === screen) return;
        document.body.dataset.screen = screen;
        cover.hidden = true;
        document.querySelector("canvas")?.focus();
    },

    /** @type {(width: number, height: number) => void} */
    fitCanvas(width, height) {
        const canvas = document.querySelector("canvas");
        if (canvas && (canvas.width !== width || canvas.height !== height)) Object.assign(canvas, { width, height });
    },

    /** @type {(text: string) => boolean} */
    copy(text) {
        // A page that is not served securely has no clipboard.
        (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => alert(text));
        return true;
    },

    /** @type {(isOn: boolean) => boolean} */
    setFullscreen(isOn) {
        (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
        return true;
    },

    /** @type {(text: string) => void} */
    say(text) {
        message.textContent = text;
    },

    /** @type {(cause: string) => void} */
    fail(cause) {
        console.error(cause);
        for (const part of cover.querySelectorAll("progress, button")) part.remove();
        [cover.hidden, message.textContent, document.body.dataset.screen] = [false, cause, "failed"];
    },
};
