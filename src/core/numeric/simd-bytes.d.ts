/** `simd.as.ts`, compiled. The `imports` of package.json join the two, which keeps AssemblyScript from the type checker. */
declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;
