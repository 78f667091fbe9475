// The types of the module that Emscripten builds from page_engine.cpp.
type Bytes = string | ArrayBuffer | Uint8Array;

export default function createEngine(options: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance, program: WebAssembly.Module) => void,
  ): void;
}): Promise<{
  answer(route: string, query: string, body: Bytes, receive: (line: string) => void): string;
  supply(path: string, bytes: Bytes): void;
}>;
