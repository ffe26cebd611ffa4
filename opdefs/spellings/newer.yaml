format: 1
spellings:
  enum-attributes:
    doc: "`#gpu<dim x>` is `#gpu.dim<x>`, and so for every enum."
    since: 24
    find: '#gpu<(\w+) ([^<>]*)>'
    replace: '#gpu.\1<\2>'
  enum-keywords:
    doc: The error for an unknown keyword in an op's custom form.
    since: 24
    find: '^\w+ to be one of:? ?(.*)$'
    replace: 'one of the following enum values ...\1'
  memref-elements:
    doc: A memref holds no tokens.
    since: 24
    find: memref of any type values
    replace: memref of any non-token type values
  lead-dimension:
    doc: The layout of a matrix in memory is given by keywords.
    since: 24
    find: '(?<!<)\{leadDimension = (\S+) : index(?:,( transpose))?\}'
    replace: 'leadDimension \1\2'
  transposed-factors:
    doc: So are the layouts of a product's factors.
    since: 24
    find: '(?<!<)\{([ab]_transpose)(?:,( b_transpose))?\}'
    replace: '\1\2'
  launch-stream:
    doc: "`gpu.launch` has a twelfth group of operands, for a stream."
    since: 24
    find: '("gpu\.launch"\(.*operandSegmentSizes = array<i32: (?:-?\d+, ){10}\d+)>'
    replace: '\1, 0>'
  barrier-operand:
    doc: "`gpu.barrier` may take a named barrier."
    since: 24
    subjects: gpu.barrier
    find: requires zero operands
    replace: must be named barrier type
  conversion-target:
    doc: The legal dialects of `transform.apply_conversion_patterns` are properties.
    since: 24
    find: '(?<!<)\{(legal_dialects = [^{}]*)\}'
    replace: '<\1>'
  pattern-benefit:
    doc: The benefit of the NVVM patterns is a keyword.
    since: 24
    find: '(?<!<)\{(benefit = \d+) : i16\}'
    replace: '\1'
  chipset-keyword:
    doc: The AMD pattern ops give their processor as a property.
    since: 24
    subjects: transform.apply_*
    find: ' chipset = ("[^"]*")'
    replace: ' <arch = \1>'
  chipset-name:
    doc: That property is named `arch`.
    since: 24
    subjects: transform.apply_*
    find: "(<\\{|attribute [`'])chipset"
    replace: '\1arch'
  chipset-error:
    doc: The error for a processor that is unknown, or empty.
    since: 24
    subjects: transform.apply_*
    find: "Invalid chipset name.*"
    replace: "op ...architecture"
  sparse-keywords:
    doc: No space precedes the keyword of a sparse op.
    since: 24
    find: '\{ ([A-Z_]+)\}'
    replace: '{\1}'
  access-chains:
    doc: The address of an element in SPIR-V may be marked as in bounds.
    since: 24
    find: 'spirv\.AccessChain'
    replace: spirv..AccessChain
  region-argument-count:
    doc: The error for a launch with too few region arguments.
    since: 24
    subjects: gpu.launch
    find: unexpected number of region arguments
    replace: expected at least ... region arguments
  function-name:
    doc: The error for a function with no name.
    since: 24
    subjects: gpu.func
    find: requires string attribute
    replace: requires attribute
