type Method = (this: unknown, ...args: unknown[]) => unknown;

/**
 * JavaScript gives a parameter its default only for `undefined`, but a macro may pass `null` for no options. This makes
 * each of an object's own methods read the two alike, from its first parameter that has a default. So a parameter for
 * which `null` is a mistake, such as a quantity from a dismissed dialog, must come before that one.
 */
export function withNullOptions<Methods extends object>(methods: Methods): Methods {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(methods))) {
    // What overrides a method of Foundry's is called by Foundry, and gets its arguments as they are.
    if (typeof value !== "function" || name in Object.getPrototypeOf(methods)) continue;
    const method = value as Method;
    const lenient: Method = function (...args) {
      return method.apply(
        this,
        args.map((given, index) => (index < method.length ? given : (given ?? undefined))),
      );
    };
    Reflect.set(methods, name, lenient);
  }
  return methods;
}
