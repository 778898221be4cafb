import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import type { ByteSource } from "../platform/bytes.ts";
import { BlockReader, FIRST_BLOCK, FREE_LINK, LINK_SIZE } from "./blocks.ts";
import { Directory } from "./directory.ts";
import { type DatHeader, HEADER_SIZE, idleJournal, readHeader } from "./header.ts";
import { entryAt, isLeaf, NODE_WORDS } from "./node.ts";

const [UNUSED, RECORD, NODE, FREE] = [0, 1, 2, 3];

class ContainerCheck {
  /** How often each harmless oddity came up; 0 for one that is not counted. */
  readonly oddities = new Map<string, number>();
  readonly #source: ByteSource;
  readonly #fail: Warn;
  readonly #header: DatHeader;
  readonly #blocks: BlockReader;
  /** For each block: what uses it, and the id of that record or the offset of that node. */
  readonly #use: Uint8Array;
  readonly #user: Uint32Array;

  constructor(source: ByteSource, fail: Warn) {
    this.#source = source;
    this.#fail = fail;
    this.#header = readHeader(source);
    this.#blocks = new BlockReader(source, this.#header.blockSize);
    const blockCount = Math.ceil(Math.min(source.size, FREE_LINK) / this.#header.blockSize);
    this.#use = new Uint8Array(blockCount);
    this.#user = new Uint32Array(blockCount);
  }

  checkHeader(): void {
    const { fileSize, transactions } = this.#header;
    if (fileSize < this.#source.size) {
      this.#note("bytes past the size that the header gives", this.#source.size - fileSize);
    }
    if (idleJournal().subarray(0, 3).some((byte, at) => byte !== transactions[at])) {
      this.#note("the journal lacks the idle marker that the client asks for", 0);
    }
  }

  checkTree(): void {
    const leafDepths = new Set<number>();
    const onNode = (offset: number, depth: number, node: Uint32Array): void => {
      this.#claimChain(offset, 4 * NODE_WORDS, NODE, offset);
      if (!isLeaf(node)) return;
      leafDepths.add(depth + 1);
      if (node[0] !== 0) this.#note("leaves marked 0xCDCDCDCD, where the client and ACE expect 0");
    };
    const runs = new Directory(this.#blocks, this.#header.rootBlock, this.#source.name)
      .runs({ firstId: 0, lastId: 0xFFFFFFFF, onNode, warn: this.#fail });
    for (const { node, from, to } of runs) {
      for (let index = from; index < to; index++) {
        const { id, offset, size, version } = entryAt(node, index);
        if (version === 0) this.#note("entries of version 0, which the client refuses");
        this.#claimChain(offset, size, RECORD, id);
      }
    }
    if (leafDepths.size > 1) {
      this.#corrupt(`the directory has leaves at levels ${[...leafDepths].join(" and ")}`);
    }
  }

  checkFreeList(): void {
    const { firstFreeBlock, lastFreeBlock, freeBlockCount, blockSize } = this.#header;
    if (freeBlockCount === 0) return;
    let [block, length] = [firstFreeBlock, 0];
    while (this.#claim(block, FREE, 0)) {
      length++;
      const link = this.#blocks.linkOf(block);
      if (link > FREE_LINK) block = link - FREE_LINK;
      else if (link === FREE_LINK) {
        if (length === freeBlockCount && block === lastFreeBlock) return;
        return this.#note("the free list's length or last block is not the header's", 0);
      } else {
        // DatReaderWriter takes the free blocks to follow one another.
        if (length === 1) this.#note("the free blocks are one run, without links", 0);
        if (length === freeBlockCount || !this.#isBlock(block += blockSize)) return;
      }
    }
  }

  countOrphans(): void {
    const { blockSize } = this.#header;
    const orphans = this.#use
      .subarray(Math.ceil(FIRST_BLOCK / blockSize), Math.floor(this.#source.size / blockSize))
      .reduce((sum, use) => sum + Number(use === UNUSED), 0);
    if (orphans > 0) this.#note("blocks that belong to nothing", orphans);
  }

  #isBlock(offset: number): boolean {
    return offset >= HEADER_SIZE && offset + LINK_SIZE <= Math.min(this.#source.size, FREE_LINK);
  }

  /** A chain that ends early, loops or leaves the file is not reported here: reading it says so. */
  #claimChain(first: number, size: number, use: number, user: number): void {
    let block = first;
    const length = Math.max(1, Math.ceil(size / (this.#header.blockSize - LINK_SIZE)));
    for (let left = length; left > 0; left--) {
      if (!this.#isBlock(block) || !this.#claim(block, use, user)) return;
      block = this.#blocks.linkOf(block);
    }
    if (block !== 0) this.#note("chains that go on past their size, which the client refuses");
  }

  /** Marks a block as used, and says whether it was a whole block that nothing else used. */
  #claim(block: number, use: number, user: number): boolean {
    const { blockSize, rootBlock } = this.#header;
    const index = Math.floor(block / blockSize);
    const isAligned = this.#isBlock(block) && (block - rootBlock) % blockSize === 0;
    if (isAligned && this.#use[index] === UNUSED) {
      this.#use[index] = use;
      this.#user[index] = user;
      return true;
    }
    if (isAligned && use === RECORD && this.#use[index] === use && this.#user[index] === user) {
      return false;
    }
    const name = (use: number, user: number): string =>
      use === FREE
        ? "the free list"
        : `${use === NODE ? "the node at" : "record"} ${formatId(user)}`;
    const fault = isAligned
      ? `already belongs to ${name(this.#use[index], this.#user[index])}`
      : "is not where a block starts";
    const reason = `the block at ${formatId(block)} of ${name(use, user)} ${fault}`;
    this.#corrupt(reason, use === RECORD ? user : undefined);
    return false;
  }

  #corrupt(reason: string, id?: number): void {
    this.#fail(new DatError("corrupt", reason, { file: this.#source.name, id }));
  }

  #note(oddity: string, count = 1): void {
    this.oddities.set(oddity, count + (this.oddities.get(oddity) ?? 0));
  }
}

/**
 * Checks what lies around the records: the tree, the chains, the free list, and that no block has
 * two uses. Faults go to `fail`. It returns notes on what harms no reader, which is mostly what
 * DatReaderWriter does differently from the client.
 */
export function checkContainer(source: ByteSource, fail: Warn): string[] {
  const check = new ContainerCheck(source, fail);
  tolerate(fail, () => {
    check.checkHeader();
    check.checkTree();
    check.checkFreeList();
    check.countOrphans();
  });
  return Array.from(check.oddities, ([oddity, count]) => count ? `${oddity}: ${count}` : oddity);
}
