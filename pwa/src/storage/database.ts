/** The IndexedDB connection, opened when first needed and again whenever it is lost. */

import { openDB, type IDBPDatabase } from "idb";

import { upgradeDatabase } from "./format1/records";
import type { Shelf } from "./records";

const SHELVES: readonly Shelf[] = ["games", "hands", "rules", "settings", "scans"];
/** Raise it with each new shelf. */
const SCHEMA_VERSION = 2;
/** iOS can leave a request to open unanswered until it is restarted. */
const PATIENCE_MS = 8000;
export const BY_DATE = "created";

/** Tells a fault of the store from an error that our own code threw. */
export const isStoreError = (error: unknown): error is DOMException =>
  error instanceof DOMException;

export class Database {
  private connection: IDBPDatabase | null = null;
  private opening: Promise<IDBPDatabase> | null = null;

  /** `onLate` is called if the store opens after all, when jobs have gone on without it. */
  constructor(
    private readonly name: string,
    private readonly onLate: () => void,
  ) {}

  /** iOS drops the connection of a page in the background, so a failed job gets a second try. */
  use<T>(job: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    const attempt = async () => job(this.connection ?? (await (this.opening ??= this.open())));
    return attempt().catch((error: unknown) => {
      if (!isStoreError(error)) throw error;
      this.close();
      return attempt();
    });
  }

  private close(): void {
    this.connection?.close();
    this.connection = null;
  }

  private async open(): Promise<IDBPDatabase> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let late = false;
    const tooLate = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        late = true;
        reject(new DOMException("", "TimeoutError"));
      }, PATIENCE_MS);
    });
    const request = this.request(() => clearTimeout(timer)).finally(() => {
      clearTimeout(timer);
      this.opening = null;
      if (late) this.onLate();
    });
    return Promise.race([request, tooLate]);
  }

  private async request(onUpgrade: () => void): Promise<IDBPDatabase> {
    // Safari has none in Lockdown Mode.
    if (!globalThis.indexedDB) throw new DOMException("", "NotSupportedError");
    return (this.connection = await openDB(this.name, SCHEMA_VERSION, {
      upgrade(database, oldVersion, _, upgrading) {
        onUpgrade();
        for (const shelf of SHELVES.filter((each) => !database.objectStoreNames.contains(each))) {
          database.createObjectStore(shelf, { keyPath: "id" }).createIndex(BY_DATE, "created");
        }
        if (oldVersion === 1) void upgradeDatabase(upgrading);
      },
      // A newer release in another tab must be able to upgrade the schema.
      blocking: () => this.close(),
    }));
  }
}
