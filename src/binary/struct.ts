import { expectFields, expectObject, type Json } from "./json.ts";
import { compilable } from "./json_compiler.ts";
import type { Layout } from "./layout.ts";
import { inside } from "./layout_error.ts";
import type { Writer } from "./writer.ts";

/** A field that is in the bytes but not in the value, because a writer can work it out. */
export interface Hidden<T> {
  readonly layout: Layout<unknown>;
  readonly derive: (value: T) => unknown;
  /** Whether a file may hold something else than `derive` gives, which is then carried along. */
  readonly mayDiffer: boolean;
}

/** The fields of a struct in file order. The names of hidden ones begin with `_`. */
export type Fields<T> = { [Name in keyof T]: Layout<T[Name]> } & {
  [name: `_${string}`]: Hidden<T>;
};

export interface Member {
  readonly name: string;
  readonly layout: Layout<unknown>;
  readonly hidden?: Hidden<Record<string, unknown>>;
}

export interface StructLayout<T> extends Layout<T> {
  readonly members: readonly Member[];
}

/** The number of items in a later list, dictionary or table of columns, stored ahead of it. */
export function countOf<T>(layout: Layout<number>, field: keyof T): Hidden<T> {
  const derive = (value: T): unknown => {
    const items = value[field] as { length?: number; size?: number; key?: Uint16Array } | undefined;
    return items?.length ?? items?.size ?? items?.key?.length ?? 0;
  };
  return { layout, derive, mayDiffer: false };
}

/** A word that normally follows from the rest, such as a flag for "the table is present". */
export function derived<T, Word>(layout: Layout<Word>, derive: (value: T) => Word): Hidden<T> {
  return { layout, derive, mayDiffer: true };
}

/** Padding to a multiple of four bytes from the start of the record. */
export const align: Hidden<unknown> = {
  layout: {
    minSize: 0,
    emit(code): string {
      code.add("at += -at & 3;");
      return "0";
    },
    write: (out) => out.align(),
    toJson: () => 0,
    fromJson: () => 0,
    empty: () => 0,
  },
  derive: () => 0,
  mayDiffer: false,
};

/** A stored word that is not what `derive` gave holds until an edit changes that result. */
function hiddenValue(
  out: Writer,
  { name, hidden }: Member,
  value: Record<string, unknown>,
): unknown {
  const derived = hidden!.derive(value);
  return (hidden!.mayDiffer ? out.storedFor(name, derived) : undefined) ?? derived;
}

/** Fields one after another, with no padding unless one of them is {@link align}. */
export function struct<T>(fields: Fields<T>): StructLayout<T> {
  const members = Object.entries<Layout<unknown> | Hidden<Record<string, unknown>>>(fields as never)
    .map(([name, field]): Member =>
      "derive" in field ? { name, layout: field.layout, hidden: field } : { name, layout: field }
    );
  const visible = members.filter((member) => !member.hidden);
  const names = visible.map(({ name }) => name);
  const withIds = visible.filter((member) => member.layout.visitIds);

  function mapFields<Out>(
    convert: (layout: Layout<unknown>, name: string) => Out,
  ): Record<string, Out> {
    const result: Record<string, Out> = {};
    for (const { name, layout } of visible) {
      try {
        result[name] = convert(layout, name);
      } catch (error) {
        throw inside(error, name);
      }
    }
    return result;
  }

  return {
    members,
    minSize: members.reduce((size, member) => size + member.layout.minSize, 0),
    emit: (code) =>
      code.scoped((variables) => {
        const offsets = new Map<Member, string>();
        for (const member of members) {
          const { name, layout, hidden } = member;
          if (hidden?.mayDiffer) offsets.set(member, code.let("at"));
          code.field = name;
          variables.set(name, layout.emit(code));
        }
        const value = code.let(`{${visible.map(({ name }) => `${name}: ${variables.get(name)}`)}}`);
        for (const [{ name, hidden }, offset] of offsets) {
          const stored = variables.get(name);
          const usual = code.let(`${code.constant(hidden!.derive)}(${value})`);
          const spelling = `{ kind: "${name}", value: ${usual}, stored: ${stored} }`;
          code.add(`if (${stored} !== ${usual}) reader.keep(${offset}, ${spelling});`);
        }
        return value;
      }),
    write(out, value, outer): void {
      const fields = expectObject(value);
      const hidden: Record<string, unknown> | undefined = visible.length < members.length
        ? {}
        : undefined;
      const scope = { fields, hidden, outer };
      for (const member of members) {
        const { name, layout } = member;
        try {
          if (member.hidden) hidden![name] = hiddenValue(out, member, fields);
          layout.write(out, member.hidden ? hidden![name] : fields[name], scope);
        } catch (error) {
          throw inside(error, name);
        }
      }
    },
    toJson: compilable(
      (value) => mapFields<Json>((layout, name) => layout.toJson(value[name as keyof T])),
      (code, value) =>
        code.object(
          visible.map(({ name, layout }) => [name, () =>
            code.value(layout.toJson, `${value}.${name}`)]
          ),
        ),
    ),
    fromJson(json): T {
      const given = expectFields(json, names);
      return mapFields((layout, name) => layout.fromJson(given[name])) as T;
    },
    empty: () => mapFields((layout) => layout.empty()) as T,
    visitIds: withIds.length === 0 ? undefined : (value, visit) => {
      for (const { name, layout } of withIds) layout.visitIds!(value[name as keyof T], visit);
    },
  };
}
