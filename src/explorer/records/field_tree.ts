import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import type { Json } from "../../binary/json.ts";
import { pathTo } from "../../inspect/field_changes.ts";
import { type Child, div, element, moveFocusByArrows, span } from "../dom.ts";
import { formatNumber } from "../format.ts";
import { idIn } from "../named_ids.ts";
import type { Details } from "../worker/details.ts";
import type { Link } from "../worker/links.ts";
import { markHit } from "./hits.ts";
import { idLink } from "./links.ts";

/** A longer list folds into ranges, and those into ranges of ranges. */
const ITEMS_PER_FOLD = 100;
const BYTES_PER_LINE = 16;
const BYTES_PER_FOLD = 1024;

/** Lists up to this long start unfolded at the top, and structs this small take one line. */
const FEW = 8;

/** From here up, a whole number is more likely bits or a code than an amount. */
const LEAST_HEX = 0x10000;

interface Field {
  label: Child;
  /** The name of the struct's member that it is, or is an item of. */
  name: string;
  path: string;
  value: Json;
}

const isLeaf = (value: Json): value is null | boolean | number | string =>
  typeof value !== "object" || value === null;

function hexLines(bytes: Uint8Array, from: number, to: number): HTMLElement {
  const lines = [];
  for (let at = from; at < to; at += BYTES_PER_LINE) {
    const digits = bytes.subarray(at, Math.min(to, at + BYTES_PER_LINE)).toHex().toUpperCase();
    lines.push(`${formatId(at).slice(4)}  ${digits.replace(/..\B/g, "$& ")}`);
  }
  return element("pre", "", {}, lines.join("\n"));
}

/** What to bring into sight: the path of a field, and the text that was found in it. */
export interface Sought {
  field?: string;
  q?: string;
}

/** A record, or a weenie, whose ids are those of the portal dat. */
type Owner = Pick<Details, "dat" | "id" | "fields" | "uses">;

class FieldTree {
  readonly #folds: Map<string, boolean>;
  readonly #query: string | undefined;
  readonly #record: Owner;
  readonly #sought: string | undefined;
  /** Kept by dat, since an id of the cell dat can also be one of the portal dat. */
  readonly #cells = new Map<number, Link>();
  readonly #others = new Map<number, Link>();

  constructor(record: Owner, { field, q }: Sought, folds: Map<string, boolean>) {
    this.#folds = folds;
    this.#query = q;
    this.#record = record;
    this.#sought = field;
    for (const link of record.uses) {
      (link.dat === "cell" ? this.#cells : this.#others).set(link.id, link);
    }
  }

  contentOf(field: Field): Child[] {
    const { path, value } = field;
    if (isLeaf(value)) return [this.#row(field)];
    if (value instanceof Uint8Array) {
      const folding = { path, most: BYTES_PER_FOLD, sought: -1 };
      return this.#ranges(0, value.length, folding, (from, to) => [hexLines(value, from, to)]);
    }
    const members = this.#membersOf(field);
    const sought = this.#sought ? members.findIndex(({ path }) => this.#leadsToSought(path)) : -1;
    const rows = (from: number, to: number): Child[] =>
      members.slice(from, to).map((member) => this.#row(member));
    return this.#ranges(0, members.length, { path, most: ITEMS_PER_FOLD, sought }, rows);
  }

  /** A fold's content is made when it first opens, so a record of any size shows at once. */
  #fold(key: string, summary: Child[], isOpen: boolean, content: () => Child[]): HTMLElement {
    const title = element("summary", key === this.#sought ? "sought" : "", {}, ...summary);
    const details = element("details", "", { open: this.#folds.get(key) ?? isOpen }, title);
    (details.ontoggle = () => {
      this.#folds.set(key, details.open);
      if (details.open && details.childElementCount === 1) {
        details.append(div("nested", ...content()));
      }
    })();
    return details;
  }

  /** Items `from` up to `to`, folded until no more than `most` are together. `sought` is unfolded. */
  #ranges(
    from: number,
    to: number,
    folding: { path: string; most: number; sought: number },
    render: (from: number, to: number) => Child[],
  ): Child[] {
    const { path, most, sought } = folding;
    if (to - from <= most) return render(from, to);
    let step = most;
    while (to - from > step * ITEMS_PER_FOLD) step *= ITEMS_PER_FOLD;
    return Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => {
      const [start, end] = [from + index * step, Math.min(to, from + (index + 1) * step)];
      const title = `${formatCount(start)} to ${formatCount(end - 1)}`;
      const content = (): Child[] => this.#ranges(start, end, folding, render);
      return this.#fold(
        `${path} ${title}`,
        [span("dim", title)],
        sought >= start && sought < end,
        content,
      );
    });
  }

  #leadsToSought(path: string): boolean {
    const rest = this.#sought?.startsWith(path) ? this.#sought.slice(path.length) : undefined;
    return rest !== undefined && /^($|[.[])/.test(rest);
  }

  #membersOf({ name, path, value }: Field): Field[] {
    if (value instanceof Map || Array.isArray(value)) {
      const labelOf = (key: number | string): Child =>
        typeof key === "number" && key >= LEAST_HEX ? this.#id(key, "") ?? formatId(key) : `${key}`;
      return Array.from(value.entries() as Iterable<[number | string, Json]>, ([key, item]) => (
        { label: labelOf(key), name, path: pathTo(path, key, false), value: item }
      ));
    }
    return Object.entries(value!).map(([name, member]) => (
      { label: name, name, path: pathTo(path, name, true), value: member }
    ));
  }

  #row(field: Field): HTMLElement {
    const { label, path, value } = field;
    const key = span("key", label);
    const line = (...content: Child[]): HTMLElement =>
      div(this.#leadsToSought(path) ? "field sought" : "field", key, span("values", ...content));
    if (isLeaf(value)) return line(this.#leaf(field));

    const isStruct = value.constructor === Object;
    const members = isStruct ? this.#membersOf(field) : [];
    if (
      isStruct && members.length <= FEW / 2 &&
      members.every(({ value }) => typeof value === "number")
    ) {
      return line(
        ...members.map((each) => span("", span("dim", each.label, " "), this.#leaf(each))),
      );
    }
    const size = isStruct
      ? members.length
      : value instanceof Map
      ? value.size
      : (value as Json[]).length;
    if (size === 0) return line(span("dim", "none"));
    const noun = isStruct ? "field" : value instanceof Uint8Array ? "byte" : "item";
    const name = members.find(({ name, value }) => name === "name" && typeof value === "string");
    const summary = name ? this.#leaf(name) : span("dim", formatCount(size, noun));
    const isOpen = this.#leadsToSought(path) || size <= FEW && path === field.name;
    return this.#fold(path, [key, summary], isOpen, () => this.contentOf(field));
  }

  #id(value: number, name: string): HTMLElement | undefined {
    const { isCell, id } = idIn(this.#record, name, value);
    const link = (isCell ? this.#cells : this.#others).get(id);
    return link && idLink(link);
  }

  #leaf({ name, path, value }: Field): HTMLElement {
    if (typeof value === "string") {
      return element(
        "q",
        "text",
        {},
        ...markHit(value, path === this.#sought ? this.#query : undefined),
      );
    }
    if (typeof value !== "number") return span("word", String(value));
    if (path === "id") return span("", formatId(value));
    const isCode = Number.isInteger(value) && value >= LEAST_HEX && value < 2 ** 32;
    return this.#id(value, name) ??
      span("number", formatNumber(value), isCode && span("dim", ` ${formatId(value)}`));
  }
}

/** A record's fields, with each id a link. `folds` keeps what the user opens and closes. */
export function fieldTree(
  record: Owner,
  sought: Sought,
  folds: Map<string, boolean>,
): HTMLElement {
  const root = { label: "value", name: "", path: "", value: record.fields! };
  const tree = div("fields", ...new FieldTree(record, sought, folds).contentOf(root));
  moveFocusByArrows(tree, "summary, a");
  return tree;
}
