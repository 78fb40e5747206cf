type AsyncFunctions<Module> = {
  readonly [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** A module's functions, each of which imports the module when it is first called. */
export function lazyImport<Module>(load: () => Promise<Module>): AsyncFunctions<Module> {
  return new Proxy({} as AsyncFunctions<Module>, {
    get:
      (_target, name) =>
      async (...args: unknown[]) =>
        ((await load())[name as keyof Module] as (...args: unknown[]) => unknown)(...args),
  });
}
