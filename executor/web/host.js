// What the game asks of its page. The other side is Surefoot's `game/web`, and `game/demo/src/host/browser.rs`.

import { fail, setScreen } from "./cover.js";
import { isTouched, showControls } from "./touch.js";

/** @type {boolean | undefined} What the browser has been asked for, until it answers. */
let askedFullscreen;

export const host = {
    isTouched,

    /** @type {(name: string) => string | null} */
    stored: (name) => localStorage.getItem(`surefoot/${name}`),

    /** @type {(name: string, text: string) => void} */
    store: (name, text) => localStorage.setItem(`surefoot/${name}`, text),

    /** @type {(screen: string, controls: string) => void} */
    show(screen, controls) {
        showControls(controls);
        setScreen(screen);
    },

    /** @type {(text: string) => boolean} */
    copy(text) {
        // A page that is not served securely has no clipboard.
        (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => alert(text));
        return true;
    },

    /** @type {() => boolean} */
    isFullscreen: () => askedFullscreen ?? Boolean(document.fullscreenElement),

    /** @type {(isOn: boolean) => boolean} */
    setFullscreen(isOn) {
        askedFullscreen = isOn;
        const answer = isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
        Promise.allSettled([answer]).then(() => (askedFullscreen = undefined));
        return true;
    },

    /** @type {(cause: unknown) => void} */
    fail: (cause) => fail(`The game has stopped, through a fault of its own.\n\n${cause}`, cause),
};
