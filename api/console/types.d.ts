// The API's types, by short names. `check` makes `openapi.d.ts` from docs/openapi.json, so the pages
// are checked against the contract itself.
import type { components } from "./openapi";

type Schemas = components["schemas"];

declare global {
  /** One of the API's schemas. */
  type Api<Name extends keyof Schemas> = Schemas[Name];
  type Operation = Schemas["Operation"];
  type LiveBlueprint = Schemas["LiveBlueprint"];
  type Lane = Schemas["Lane"];

  interface Listed<Item> {
    items: Item[];
    next_cursor?: string | null;
  }

  /** What an element can hold. Strings and numbers become text, and the empty values nothing. */
  type Child = Node | string | number | false | null | undefined | Child[];

  /** What a page's address says. */
  interface Place {
    id: string;
    query: URLSearchParams;
  }

  /** A page as it is now. */
  interface View {
    title: string;
    content: Child;
    /** Seconds until it is read again. Without them it stays as it is. */
    again?: number;
  }

  type Page = (place: Place) => Promise<View>;

  // Not yet in TypeScript's own library, nor in every browser.
  interface JSON {
    rawJSON?(text: string): unknown;
    parse(text: string, reviver: (key: string, value: unknown, context?: { source?: string }) => unknown): unknown;
  }
}
