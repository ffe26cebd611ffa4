format: 1
constraints:
  UnitAttr: {doc: a unit attribute, rejects: ["true"]}
  BoolAttr: {doc: a boolean, rejects: ['"yes"']}
  IndexAttr: {doc: an `index` constant, rejects: ['"4"'], violates: ["4 : i32"]}
  I16Attr: {doc: an `i16` constant, rejects: ['"4"'], violates: ["4 : i32"]}
  I32Attr: {doc: an `i32` constant, rejects: ['"4"'], violates: ["4 : i64"]}
  I64Attr: {doc: an `i64` constant, rejects: ['"4"'], violates: ["4 : i32"]}
  NonNegativeI32Attr:
    doc: an `i32` constant that is not negative
    says: 32-bit signless integer attribute whose minimum value is 0
    rejects: ['"4"']
    violates: ["-1 : i32", "1 : i64"]
  PowerOfTwoI32Attr:
    doc: an `i32` constant that is a power of two
    says: 32-bit signless integer attribute whose value is a power of two > 0
    rejects: ['"4"']
    violates: ["0 : i32", "24 : i32", "32 : i64"]
  StrAttr: {doc: a string, rejects: ["4 : i32"]}
  SymbolNameAttr: {doc: a symbol's name, rejects: ["@name"]}
  SymbolRefAttr: {doc: a symbol reference, rejects: ['"name"']}
  FlatSymbolRefAttr: {doc: a symbol reference without nesting, rejects: ['"name"', "@outer::@inner"]}
  TypeAttr: {doc: a type, rejects: ['"f32"']}
  FunctionTypeAttr:
    doc: a function type
    says: type attribute of function type
    rejects: ['"f32"']
    violates: [f32]
  DictArrayAttr: {doc: an array of dictionaries, rejects: ["{}"], violates: ["[1]"]}
  DenseI64ArrayAttr: {doc: an `array<i64>`, rejects: ["array<i32: 1, 1, 1>"]}
  GPU_OptionalDimSizeHintAttr:
    doc: an `array<i32>` of three sizes
    rejects: ["array<i64: 1, 1, 1>"]
    violates: ["array<i32: 1, 1>", "array<i32: 1, 1, 1, 1>"]
  OffloadingTranslationAttr: {doc: an attribute that can embed a binary, violates: ['"name"']}
  GPUNonEmptyTargetArrayAttr: {doc: an array of one or more targets, rejects: ["#nvvm.target"], violates: ["[]", "[1]"]}
  NonEmptyObjectArrayAttr:
    doc: "an array of one or more `#gpu.object`"
    says: an array of GPU object attributes with at least 1 elements
    rejects: ['"code"']
    violates: ["[]", "[1]"]
  GPU_DimensionAttr: {doc: "a `#gpu.dim`", rejects: ["0 : i32"]}
  GPU_AllReduceOperationAttr: {doc: "a `#gpu.all_reduce_op`", rejects: ["0 : i32"]}
  GPU_ShuffleModeAttr: {doc: "a `#gpu.shuffle_mode`", rejects: ["0 : i32"]}
  GPU_BroadcastTypeAttr: {doc: "a `#gpu.broadcast`", rejects: ["0 : i32"]}
  GPU_TransposeModeAttr: {doc: "a `#gpu.mat_transpose_mode`", rejects: ["0 : i32"]}
  GPU_Prune2To4SpMatFlagAttr: {doc: "a `#gpu.prune_2to4_spmat_flag`", rejects: ["0 : i32"]}
  GPU_SpGEMMWorkEstimationOrComputeKindAttr:
    doc: "a `#gpu.spgemm_work_estimation_or_compute_kind`"
    rejects: ["0 : i32"]
  MMAElementWiseAttr: {doc: "a `#gpu.mma_element_wise`", rejects: ["0 : i32"]}
