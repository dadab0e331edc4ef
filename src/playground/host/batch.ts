import type { BatchScope } from "./objects/scope";
import { workbookObject } from "./objects/workbook";
import { fail, HostError, Remote } from "./remote";

// The wire format of office.js, which is private: hence its pinned version.
const PATH = { root: 1, method: 3, property: 4, indexer: 5, reference: 6 };
const ACTION = { instantiate: 1, query: 2, method: 3, set: 4 };

interface Call {
  Name: string;
  ArgumentInfo?: { Arguments?: unknown[]; ReferencedObjectPathIds?: number[] };
}

interface ObjectPath extends Call {
  ObjectPathType: number;
  ParentObjectPathId: number;
}

interface Action extends Call {
  Id: number;
  ActionType: number;
  ObjectPathId: number;
  QueryInfo?: { Select?: string[] };
}

export interface RequestBody {
  Actions: Action[];
  ObjectPaths: Record<number, ObjectPath>;
}

type Results = { ActionId: number; Value: unknown }[];

export type ResponseBody =
  | { Results: Results }
  | { Error: { Code: string; Message: string; ActionIndex: number }; ProcessedResults: { Results: Results } };

const capitalised = (name: string) => name[0].toUpperCase() + name.slice(1);

/** Carries out one request. As in Excel, the actions before a failure are not undone. */
export class HostBatch {
  private readonly objects = new Map<number, Remote | null>();
  private readonly kept = new Map<Remote, string>();

  constructor(
    private readonly request: RequestBody,
    private readonly scope: BatchScope,
    /** Objects that office.js tracks from one batch to the next, by reference id. */
    private readonly references: Map<string, Remote>,
  ) {}

  run(failAt = Infinity): ResponseBody {
    const Results: Results = [];
    for (const [index, action] of this.request.Actions.entries()) {
      try {
        if (index === failAt) fail("GeneralException", "An internal error has occurred.");
        const Value = this.perform(action);
        if (Value !== undefined) Results.push({ ActionId: action.Id, Value });
      } catch (error) {
        const { code, message } = error instanceof HostError ? error : new HostError("GeneralException", `${error}`);
        return { Error: { Code: code, Message: message, ActionIndex: index }, ProcessedResults: { Results } };
      }
    }
    return { Results };
  }

  private perform(action: Action): unknown {
    const object = this.resolve(action.ObjectPathId);
    switch (action.ActionType) {
      case ACTION.instantiate:
        return object && { Id: object.members.id, _ReferenceId: this.kept.get(object) };
      case ACTION.query:
        return object && this.query(object, action.QueryInfo?.Select ?? fail("InvalidArgument", "Name what to load."));
      case ACTION.set:
        return void this.use(object, "set", action);
      case ACTION.method:
        return this.callMethod(object, action);
      default:
        return fail("NotImplemented", `This host does not know actions of type ${action.ActionType}.`);
    }
  }

  private callMethod(object: Remote | null, action: Action): unknown {
    if (action.Name === "_RemoveReference") return void this.references.delete(`${this.argumentsOf(action)[0]}`);
    if (action.Name === "_KeepReference") return object ? this.keep(object) : undefined;
    return object === null && action.Name === "Delete" ? undefined : this.use(object, "call", action);
  }

  private keep(object: Remote): void {
    const id = crypto.randomUUID();
    this.kept.set(object, id);
    this.references.set(id, object);
  }

  private query(object: Remote, paths: string[]): Record<string, unknown> {
    const { items, id } = object.members;
    if (items) {
      const ofItems = paths.map((path) => path.replace(/^items\//, ""));
      return { _Items: items().map((item) => this.query(item, ofItems)) };
    }
    const properties = paths.map((path) => [capitalised(path), this.use(object, "get", { Name: capitalised(path) })]);
    return { Id: id, ...Object.fromEntries(properties) };
  }

  private use(object: Remote | null, kind: "get" | "set" | "call", call: Call): unknown {
    if (!object) fail("ItemNotFound", `${call.Name} was asked of a null object.`);
    const name = `${object.type}.${call.Name}`;
    const member = object.members[kind]?.[call.Name] ?? fail("ApiNotFound", `This host does not know ${name}.`);
    const values = this.argumentsOf(call);
    if (kind === "set" && values[0] === null) fail("InvalidArgument", `${name} cannot be null.`);
    this.scope.switches.onMember?.(name, values);
    return (member as (...values: unknown[]) => unknown)(...values);
  }

  private argumentsOf({ ArgumentInfo }: Call): unknown[] {
    const { Arguments = [], ReferencedObjectPathIds: pathIds } = ArgumentInfo ?? {};
    return Arguments.map((value, at) => (pathIds?.[at] ? this.resolve(pathIds[at]) : value));
  }

  /** Once in a batch, since a path such as `Add` has an effect. */
  private resolve(id: number): Remote | null {
    if (!this.objects.has(id)) this.objects.set(id, this.follow(this.request.ObjectPaths[id]) as Remote | null);
    return this.objects.get(id) ?? null;
  }

  private follow(path: ObjectPath): unknown {
    switch (path.ObjectPathType) {
      case PATH.root:
        return workbookObject(this.scope);
      case PATH.method:
        return this.use(this.resolve(path.ParentObjectPathId), "call", path);
      case PATH.property:
        return this.use(this.resolve(path.ParentObjectPathId), "get", path);
      case PATH.indexer:
        return this.use(this.resolve(path.ParentObjectPathId), "call", { ...path, Name: "GetItem" });
      case PATH.reference:
        return this.references.get(path.Name) ?? fail("InvalidObjectPath", "The object has been released.");
      default:
        return fail("NotImplemented", `This host does not know paths of type ${path.ObjectPathType}.`);
    }
  }
}
