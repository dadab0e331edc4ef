import { nextTask, sleep } from "../../excel/waiting";
import { HostBatch, type RequestBody, type ResponseBody } from "./batch";
import { Book } from "./book";
import { FunctionCaller } from "./functions";
import type { GridLink } from "./grid";
import { install } from "./install";
import { BatchScope } from "./objects/scope";
import type { Remote } from "./remote";
import { byteLength, harshestExcel } from "./switches";

/** The request flag that `delayForCellEdit` sets. */
const WAITS_FOR_CELL_EDIT = 64;

interface Response {
  ErrorCode: string;
  ErrorMessage: string;
  Headers: object;
  Body?: ResponseBody;
}

const failure = (ErrorCode: string, ErrorMessage: string): Response => ({ ErrorCode, ErrorMessage, Headers: {} });

const noCounts = () => ({ syncs: 0, largestRequest: 0, largestResponse: 0, busyMs: 0 });

/** A simulated Excel for Microsoft's office.js. It knows only the members that the add-in uses, and refuses the rest. */
export class Host {
  grid?: GridLink;
  readonly switches = harshestExcel();
  /** Sizes are in bytes, and `busyMs` is the time that the host itself has taken. */
  counters = noCounts();
  readonly functions = new FunctionCaller(this);
  /** Tells a page that started hidden that the user has opened the pane. */
  showPane?: () => void;
  private readonly references = new Map<string, Remote>();

  constructor(public book = new Book()) {}

  /** For a window in which excel-web-16.00.js has just run, before the add-in's own scripts. */
  install(window: object): void {
    install(this, window);
  }

  resetCounters(): void {
    this.counters = noCounts();
  }

  /** One `context.sync()`. Bodies pass through JSON both ways, and the answer comes in a later task, as from Excel. */
  async execute(body: RequestBody, flags: number): Promise<Response> {
    const fault = this.switches.failSync?.(this.counters.syncs + 1);
    this.counters.syncs++;
    const request = JSON.stringify(body);
    await (fault === "never" ? new Promise(() => undefined) : nextTask());
    if (this.switches.syncDelayMs > 0) await sleep(this.switches.syncDelayMs);
    while (this.switches.editingCell && flags & WAITS_FOR_CELL_EDIT) await sleep(20);
    if (this.switches.editingCell) return failure("InvalidOperationInCellEditMode", "Excel is in cell-editing mode.");
    if (fault === "before") return failure("GeneralException", "An internal error has occurred.");
    if (!this.admits(request, "largestRequest")) return failure("RequestPayloadSizeLimitExceeded", "Too large.");

    const response = await this.carryOut(request, fault === "midway");
    await nextTask();
    if (fault === "after") return failure("Timeout", "The operation has timed out.");
    if (!this.admits(response, "largestResponse")) return failure("ResponsePayloadSizeLimitExceeded", "Too large.");
    return { ErrorCode: "", ErrorMessage: "", Headers: {}, Body: JSON.parse(response) };
  }

  private async carryOut(json: string, failsMidway: boolean): Promise<string> {
    const started = performance.now();
    const request: RequestBody = JSON.parse(json);
    const scope = new BatchScope(this.book, this.switches);
    const failAt = failsMidway ? Math.floor(request.Actions.length / 2) : undefined;
    const response = JSON.stringify(new HostBatch(request, scope, this.references).run(failAt));
    this.counters.busyMs += performance.now() - started;
    const changes = scope.changes();
    if (changes.length > 0) await this.grid?.apply(changes);
    return response;
  }

  private admits(json: string, counter: "largestRequest" | "largestResponse"): boolean {
    const size = byteLength(json);
    this.counters[counter] = Math.max(this.counters[counter], size);
    return size <= this.switches.payloadLimit;
  }
}
