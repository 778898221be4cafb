// Which ids the records of one type name. One reading answers every later question about them.

import { firstIndex } from "../base/first_index.ts";

/** Plain data, which a worker can hand over. */
export interface Usage {
  /** The records, ascending. */
  users: Uint32Array<ArrayBuffer>;
  /** Where the ids that each one names end in `named`. */
  ends: Uint32Array<ArrayBuffer>;
  named: Uint32Array<ArrayBuffer>;
}

class Words {
  length = 0;
  #words = new Uint32Array(1024);

  push(word: number): void {
    if (this.length === this.#words.length) {
      this.#words = new Uint32Array(this.#words.buffer.transfer(8 * this.length));
    }
    this.#words[this.length++] = word;
  }

  finish(): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.#words.buffer.transfer(4 * this.length));
  }
}

export function usageOf(records: Iterable<[user: number, named: number[]]>): Usage {
  const [users, ends, named] = [new Words(), new Words(), new Words()];
  for (const [user, ids] of records) {
    for (const id of ids) named.push(id);
    users.push(user);
    ends.push(named.length);
  }
  return { users: users.finish(), ends: ends.finish(), named: named.finish() };
}

export function usersIn({ users, ends, named }: Usage, id: number): number[] {
  const found = [];
  for (let at = named.indexOf(id); at >= 0;) {
    const index = firstIndex(ends.length, (index) => ends[index] > at);
    found.push(users[index]);
    at = named.indexOf(id, ends[index]);
  }
  return found;
}
