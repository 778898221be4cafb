// From the bytes of an SDL_Event to a ViewEvent.

import type { ViewEvent } from "./view_host.ts";

export const EVENT_BYTES = 56;

const QUIT = 0x100;
const WINDOW = 0x200;
const KEY_DOWN = 0x300;
const KEY_UP = 0x301;
const MOUSE_MOTION = 0x400;
const BUTTON_DOWN = 0x401;
const BUTTON_UP = 0x402;
const WHEEL = 0x403;

const WINDOW_FOCUS_LOST = 13;

const BUTTONS = [undefined, "left", "middle", "right"] as const;

const words = (text: string): string[] => text.split(" ");
const prefixed = (prefix: string, names: Iterable<string>): string[] =>
  Array.from(names, (name) => prefix + name);
const numbered = (first: number, codes: string[]): [number, string][] =>
  codes.map((code, index) => [first + index, code]);

/** `KeyboardEvent.code` by SDL scancode, which is the key's USB usage number. */
const KEY_CODES = new Map([
  ...numbered(4, prefixed("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
  ...numbered(30, prefixed("Digit", "1234567890")),
  ...numbered(40, words("Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight")),
  ...numbered(49, words("Backslash Backslash Semicolon Quote Backquote Comma Period Slash")),
  ...numbered(57, words("CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")),
  ...numbered(70, words("PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown")),
  ...numbered(79, words("ArrowRight ArrowLeft ArrowDown ArrowUp NumLock")),
  ...numbered(84, prefixed("Numpad", words("Divide Multiply Subtract Add Enter"))),
  ...numbered(89, prefixed("Numpad", "1234567890")),
  ...numbered(99, words("NumpadDecimal IntlBackslash ContextMenu")),
  ...numbered(224, words("ControlLeft ShiftLeft AltLeft MetaLeft")),
  ...numbered(228, words("ControlRight ShiftRight AltRight MetaRight")),
]);

/**
 * Gives `undefined` for what the viewer has no use for. `scale` is pixels for each of SDL's units,
 * and `unitScale` those for each of the desktop's.
 */
export function decodeEvent(
  event: DataView,
  scale: number,
  unitScale: number,
): ViewEvent | undefined {
  const type = event.getUint32(0, true);
  const int = (at: number): number => event.getInt32(at, true);
  const x = int(20) * scale;
  const y = int(24) * scale;
  switch (type) {
    case QUIT:
      return { type: "quit" };
    case WINDOW:
      return event.getUint8(12) === WINDOW_FOCUS_LOST ? { type: "focusLost" } : undefined;
    case KEY_DOWN:
    case KEY_UP: {
      const code = KEY_CODES.get(int(16));
      const repeat = event.getUint8(13) !== 0;
      return code ? { type: type === KEY_DOWN ? "keyDown" : "keyUp", code, repeat } : undefined;
    }
    case MOUSE_MOTION: {
      const [dx, dy] = [int(28) / unitScale, int(32) / unitScale];
      return { type: "mouseMove", x, y, dx, dy, dragging: int(16) !== 0 };
    }
    case BUTTON_DOWN:
    case BUTTON_UP: {
      const button = BUTTONS[event.getUint8(16)];
      return button && { type: type === BUTTON_DOWN ? "buttonDown" : "buttonUp", button, x, y };
    }
    case WHEEL: {
      // The fraction came with SDL 2.0.18.
      const steps = event.getFloat32(32, true) || int(20);
      return steps === 0 ? undefined : { type: "wheel", steps };
    }
  }
}
