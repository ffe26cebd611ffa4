# A host op that can wait for tokens and give one.
format: 1
kind: op
operands:
  asyncDependencies:
    is: GPU_AsyncToken
    count: variadic
    type: "!gpu.async.token"
    value: "{{ order.after }}"
    doc: Work that must be over before the op starts.
results:
  asyncToken:
    is: GPU_AsyncToken
    count: optional
    type: "{{ '!gpu.async.token' if order.token }}"
    doc: Stands for the op's work. Without it, the host waits until that work is over.
traits: [GPU_AsyncOpInterface]

context: host
parameters:
  order:
    chained: {token: true, after: ["%first"]}
    blocking: {token: false, after: []}
    blocking-after: {token: false, after: ["%first"]}
    unordered: {token: true, after: []}
    joining: {token: true, after: ["%first", "%second"]}
let:
  # An heir lists its other results, with their types, and the memrefs that it takes.
  gives: []
  memrefs: []
  results: "{{ gives + ([['%token', '!gpu.async.token']] if order.token else []) }}"
  names: "{{ results | map('first') | list }}"
  head: >-
    {{ names | between("", " =") }} {{ name }} {{ "async" if order.token }} {{ order.after | between("[", "]") }}
  inputs: |
    {% for memref in memrefs %}
    %{{ memref }} = llvm.call @{{ memref }}()
    {% endfor %}
    %stream = llvm.call @mgpuStreamCreate()

rules:
  named-token:
    text: With `async`, the op's results must be named.
    error: needs to be named when marked 'async'
    edits:
      unnamed: {replace: "{{ names }} = {{ name }}", with: "{{ name }}"}

lowering:
  host:
    doc: The op becomes a call on its dependency's stream, and its token is that stream.
    context: host-calls
    before: "%first = gpu.wait async"
  made-async:
    doc: "`gpu-async-region` gives a blocking op a token, and makes the host wait for it."
    vary: {order: blocking}
    before: ""
    passes: func.func(gpu-async-region)
    expect: |
      %start = gpu.wait async$
      %token = {{ name }} async [%start]
      gpu.wait [%token]
