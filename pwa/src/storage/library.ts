/**
 * Reads and writes records. A change is a function of the stored record, applied inside one
 * transaction, so two tabs never overwrite each other. What the store refuses stays in memory,
 * where it can still be used and exported, and is written as soon as the store takes it.
 */

import type { IDBPDatabase } from "idb";

import { BY_DATE, Database, isStoreError } from "./database";
import { FORMAT, type Content, type Records, type Shelf, type Stamp } from "./records";

export type StoreProblem = "full" | "blocked";

/** Null deletes. The record is undefined where there is none yet. */
export type Change<S extends Shelf> = (old: Records[S] | undefined) => Content<S> | null;

/** The records to write, given all that are there. */
export type Merge = { readonly [S in Shelf]?: (stored: Records[S][]) => Records[S][] };

interface Write {
  readonly shelf: Shelf;
  readonly id: string;
  /** Undefined deletes. */
  readonly record: Stamp | undefined;
}

const keyOf = (shelf: Shelf, id: string) => `${shelf}/${id}`;

function stamped(id: string, content: object, old: Stamp | undefined): Stamp {
  const updated = Math.max(Date.now(), (old?.updated ?? 0) + 1);
  return { ...content, id, version: FORMAT, created: old?.created ?? updated, updated };
}

async function newest(database: IDBPDatabase, shelf: Shelf, limit: number): Promise<Stamp[]> {
  if (limit === Infinity) return database.getAll(shelf);
  const found: Stamp[] = [];
  let cursor = await database.transaction(shelf).store.index(BY_DATE).openCursor(null, "prev");
  while (cursor && found.push(cursor.value) < limit) cursor = await cursor.continue();
  return found;
}

export class Library {
  problem: StoreProblem | null = null;
  private readonly database: Database;
  private readonly channel: BroadcastChannel | null;
  private readonly listeners = new Set<() => void>();
  private readonly unsaved = new Map<string, Write>();
  /** What `get` last saw, to go on from if the store stops answering. */
  private readonly seen = new Map<string, Stamp | undefined>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(name: string) {
    this.database = new Database(name, () => this.notify());
    this.channel = typeof BroadcastChannel === "undefined" ? null : new BroadcastChannel(name);
    this.channel?.addEventListener("message", () => this.notify());
  }

  /** Calls `listener` after each change, in this tab or another. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  notify(): void {
    for (const listener of [...this.listeners]) listener();
  }

  get<S extends Shelf>(shelf: S, id: string): Promise<Records[S] | undefined> {
    const key = keyOf(shelf, id);
    return this.inTurn(async () => {
      const stored = await this.read((database) => database.get(shelf, id), this.seen.get(key));
      this.seen.set(key, stored);
      return this.unsaved.has(key) ? this.unsaved.get(key)!.record : stored;
    });
  }

  /** The newest first. It reads no more than it returns, however many there are. */
  list<S extends Shelf>(shelf: S, limit = Infinity): Promise<Records[S][]> {
    return this.inTurn(async () => {
      const stored = await this.read((database) => newest(database, shelf, limit), []);
      const held = [...this.unsaved.values()].filter((write) => write.shelf === shelf);
      const records = [
        ...stored.filter(({ id }) => !this.unsaved.has(keyOf(shelf, id))),
        ...held.flatMap(({ record }) => record ?? []),
      ];
      return records.sort((a, b) => b.created - a.created).slice(0, limit) as Records[S][];
    });
  }

  count(shelf: Shelf): Promise<number> {
    return this.inTurn(() => this.read((database) => database.count(shelf), 0));
  }

  /** Rejects only with what `change` throws, and then nothing has changed. */
  update<S extends Shelf>(shelf: S, id: string, change: Change<S>): Promise<void> {
    const key = keyOf(shelf, id);
    let applied = false;
    const applyOnce = (stored: Stamp | undefined) => {
      if (applied) return;
      const old = this.unsaved.has(key) ? this.unsaved.get(key)!.record : stored;
      const content = change(old as Records[S] | undefined);
      applied = true;
      if (content === (old as unknown)) return;
      // A record that merely could not be read must not be deleted later.
      if (!content && !old) return;
      this.unsaved.set(key, { shelf, id, record: content ? stamped(id, content, old) : undefined });
    };
    const write = async (database: IDBPDatabase) => {
      const { writing, flush } = this.begin(database, [shelf]);
      const reading = writing.objectStore(shelf).get(id);
      await Promise.all([reading.then(applyOnce).then(flush), writing.done]);
    };
    return this.inTurn(async () => {
      try {
        await this.database.use(write);
        this.unsaved.clear();
        this.problem = null;
      } catch (error) {
        if (!isStoreError(error)) throw error;
        this.problem = error.name === "QuotaExceededError" ? "full" : "blocked";
        applyOnce(this.seen.get(key));
      }
      this.changed();
    });
  }

  /** Writes whole records as they are: all of them or, if it rejects, none. */
  merge(merge: Merge): Promise<void> {
    const write = async (database: IDBPDatabase) => {
      const { writing, flush } = this.begin(database, Object.keys(merge));
      const putAll = async () => {
        await flush();
        for (const [shelf, choose] of Object.entries(merge)) {
          const store = writing.objectStore(shelf);
          await Promise.all(choose(await store.getAll()).map((record) => store.put(record)));
        }
      };
      const undoOnError = (error: unknown) => {
        if (!writing.error) writing.abort();
        throw error;
      };
      await Promise.all([putAll().catch(undoOnError), writing.done]);
    };
    return this.inTurn(async () => {
      await this.database.use(write);
      this.unsaved.clear();
      this.problem = null;
      this.changed();
    });
  }

  close(): void {
    this.channel?.close();
  }

  /** Starts a transaction. `flush` writes into it all that is held in memory. */
  private begin(database: IDBPDatabase, shelves: readonly string[]) {
    const all = new Set([...shelves, ...[...this.unsaved.values()].map((held) => held.shelf)]);
    const writing = database.transaction([...all], "readwrite", { durability: "strict" });
    const write = ({ shelf, id, record }: Write) =>
      record ? writing.objectStore(shelf).put(record) : writing.objectStore(shelf).delete(id);
    return { writing, flush: () => Promise.all([...this.unsaved.values()].map(write)) };
  }

  private changed(): void {
    this.channel?.postMessage(null);
    this.notify();
  }

  private read<T>(query: (database: IDBPDatabase) => Promise<T>, otherwise: T): Promise<T> {
    return this.database.use(query).catch(() => {
      // Listeners read again, so they are told only the first time.
      if (this.problem === null) {
        this.problem = "blocked";
        this.notify();
      }
      return otherwise;
    });
  }

  /** One job at a time, so that quick taps are applied in order. */
  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
