import protobuf from "protobufjs";

/** The part of onnx.proto that an encoder needs. */
const SCHEMA = `syntax = "proto2";
message Attribute { optional string name = 1; optional float f = 2; optional int64 i = 3; repeated int64 ints = 8;
  optional int32 type = 20; }
message Node { repeated string input = 1; repeated string output = 2; optional string operator = 4;
  repeated Attribute attribute = 5; optional string domain = 7; }
message Tensor { repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
message Dimension { optional int64 size = 1; optional string name = 2; }
message Shape { repeated Dimension dim = 1; }
message TensorType { optional int32 type = 1; optional Shape shape = 2; }
message Type { optional TensorType tensor = 1; }
message Value { optional string name = 1; optional Type type = 2; }
message Graph { repeated Node node = 1; optional string name = 2; repeated Tensor initializer = 5;
  repeated Value input = 11; repeated Value output = 12; }
message OperatorSet { optional string domain = 1; optional int64 version = 2; }
message Model { optional int64 version = 1; optional Graph graph = 7; repeated OperatorSet operators = 8; }`;

type Data = Float32Array | Uint8Array | Int8Array | BigInt64Array;
type Attributes = Readonly<Record<string, number | readonly number[] | { readonly float: number }>>;
type Dimensions = readonly (number | string)[];

const DATA_TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, BigInt64Array: 7 };
type DataType = keyof typeof DATA_TYPES;
const EXTENSIONS = "com.microsoft";

/** Writes an ONNX model. Each method returns the name of the value that it made. */
export class OnnxGraph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];
  readonly #inputs: object[] = [];
  #count = 0;

  input(name: string, type: DataType, dimensions: Dimensions): string {
    this.#inputs.push(describeValue(name, type, dimensions));
    return name;
  }

  constant(data: Data, dims: readonly number[] = [data.length]): string {
    const name = `c${this.#count++}`;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    this.#constants.push({ name, dims, type: DATA_TYPES[data[Symbol.toStringTag]], data: bytes });
    return name;
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** An operator whose name starts with `ms.` is one of ONNX Runtime's extensions. */
  apply(operator: string, input: readonly string[], attributes: Attributes = {}, output = `v${this.#count++}`): string {
    this.#nodes.push({
      operator: operator.replace(/^ms\./, ""),
      domain: operator.startsWith("ms.") ? EXTENSIONS : "",
      input,
      output: [output],
      attribute: Object.entries(attributes).map(([name, value]) => {
        if (typeof value === "number") return { name, i: value, type: 2 };
        return "float" in value ? { name, f: value.float, type: 1 } : { name, ints: value, type: 7 };
      }),
    });
    return output;
  }

  /** The places of the `count` largest numbers in a list, largest first. */
  placesOfLargest(list: string, count: string): string {
    const output = [`v${this.#count++}`, `v${this.#count++}`];
    this.#nodes.push({ operator: "TopK", input: [list, count], output });
    return output[1]!;
  }

  encode(output: string, dimensions: Dimensions): Uint8Array {
    const graph = {
      name: "encoder",
      node: this.#nodes,
      initializer: this.#constants,
      input: this.#inputs,
      output: [describeValue(output, "Float32Array", dimensions)],
    };
    const operators = [
      { domain: "", version: 17 },
      { domain: EXTENSIONS, version: 1 },
    ];
    return protobuf.parse(SCHEMA).root.lookupType("Model").encode({ version: 8, graph, operators }).finish();
  }
}

function describeValue(name: string, type: DataType, dimensions: Dimensions): object {
  const dim = dimensions.map((size) => (typeof size === "number" ? { size } : { name: size }));
  return { name, type: { tensor: { type: DATA_TYPES[type], shape: { dim } } } };
}
