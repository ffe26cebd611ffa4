format: 1
name: gpu.wait
group: Host memory and async
extends: async
summary: Starts, joins or awaits chains of asynchronous work.
description: |
  Without `async`, the host stops until all the work that the tokens stand for is over. It then sees whatever that
  work wrote. With `async`, the host goes on, and the new token stands for all of the given ones together. With no
  tokens, `gpu.wait async` starts a new chain, and `gpu.wait` does nothing: it does not wait for the whole device.

  Most ops lower only with exactly one dependency, so join several tokens here first.
syntax: |
  gpu.wait [%token, ...]
  %joined = gpu.wait async [%token, ...]
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) attr-dict"
see: ["!gpu.async.token", gpu-async-region]

form: "{{ head }}"

examples:
  empty-list:
    doc: An empty list is the same as none.
    vary: {order: unordered}
    form: "%token = gpu.wait async []"
    prints: "%token = gpu.wait async"

rules:
  token-list:
    text: The dependencies are values between square brackets, with commas between them and no types.
    error: expected ']'
    edits:
      no-comma: {given: {order: joining}, replace: "[%first, %second]", with: "[%first %second]"}
      typed: {replace: "[%first]", with: "[%first : !gpu.async.token]"}
      trailing-comma: {replace: "[%first]", with: "[%first,]", error: expected SSA operand}
  token-needs-async:
    text: Only the `async` form has a result.
    error: cannot name an operation with no results
    edits:
      named: {replace: gpu.wait async, with: gpu.wait}
  blocks-host:
    text: After a plain wait, the host sees all that the awaited work wrote.
  joins:
    text: Work that depends on the new token starts after the work of every given token.
  shared-token:
    text: Several ops may depend on one token.
  carried-token:
    text: A token keeps its meaning when it passes through a loop, a branch or a call.
  awaited-token:
    text: No op may use a token after a plain wait for it, because the runtime may have released it.
    undefined: true

lowering:
  made-async: null
  host:
    doc: The new token is a new stream, which waits for an event on each of the given ones.
    vary: {order: [unordered, chained, joining]}
    before: |
      {% for token in order.after %}
      {{ token }} = gpu.wait async
      {% endfor %}
    expect: |
      {% for token in order.after %}
      {{ token }}_stream = llvm.call @mgpuStreamCreate()
      {{ token }}_event = llvm.call @mgpuEventCreate()
      llvm.call @mgpuEventRecord({{ token }}_event, {{ token }}_stream)
      {% endfor %}
      %stream = llvm.call @mgpuStreamCreate()
      {% for token in order.after %}
      llvm.call @mgpuStreamWaitEvent(%stream, {{ token }}_event)
      {% endfor %}
      {% for token in order.after %}
      llvm.call @mgpuEventDestroy({{ token }}_event)
      {% endfor %}
      not Synchronize
      llvm.call @use(%stream)
  streams:
    doc: A plain wait synchronizes with each stream and then releases it.
    routes: host
    proves: blocks-host
    form: |
      %first = gpu.wait async
      %second = gpu.wait async
      gpu.wait [%first, %second]
    expect: |
      %first = llvm.call @mgpuStreamCreate()
      %second = llvm.call @mgpuStreamCreate()
      llvm.call @mgpuStreamSynchronize(%first)
      llvm.call @mgpuStreamDestroy(%first)
      llvm.call @mgpuStreamSynchronize(%second)
      llvm.call @mgpuStreamDestroy(%second)
  event:
    doc: A token that comes from outside the function is an event.
    routes: host
    vary: {order: [blocking-after, chained]}
    expect: |
      {% if order.token %}
      %stream = llvm.call @mgpuStreamCreate()
      llvm.call @mgpuStreamWaitEvent(%stream, %first)
      {% else %}
      llvm.call @mgpuEventSynchronize(%first)
      {% endif %}
      llvm.call @mgpuEventDestroy(%first)
  event-after-work:
    doc: The event that a join waits for is recorded after the token's op, and before later work on its stream.
    routes: host
    proves: joins
    values: {memory: "memref<4xi32>", value: i32}
    form: |
      %start = gpu.wait async
      %filled = gpu.memset async [%start] %memory, %value : memref<4xi32>, i32
      %freed = gpu.dealloc async [%filled] %memory : memref<4xi32>
      %joined = gpu.wait async [%filled]
    expect: |
      %stream = llvm.call @mgpuStreamCreate()
      llvm.call @mgpuMemset32(
      llvm.call @mgpuEventRecord(%event, %stream)
      llvm.call @mgpuMemFree(
      llvm.call @mgpuStreamWaitEvent(%_, %event)
  fork:
    doc: A stream that serves two branches is released once.
    routes: host
    proves: shared-token
    values: {left: "memref<4xi32>", right: "memref<4xi32>", value: i32}
    form: |
      %start = gpu.wait async
      %first = gpu.memset async [%start] %left, %value : memref<4xi32>, i32
      %second = gpu.memset async [%start] %right, %value : memref<4xi32>, i32
      gpu.wait [%first, %second]
    expect: |
      llvm.call @mgpuStreamDestroy(%stream)
      not llvm.call @mgpuStreamSynchronize(%stream)
      llvm.return
  carried:
    doc: A stream that passes through a branch is not mistaken for an event.
    routes: host
    proves: carried-token
    values: {flag: i1}
    form: |
      %own = gpu.wait async
      cf.cond_br %flag, ^next(%own : !gpu.async.token), ^next(%first : !gpu.async.token)
      ^next(%either: !gpu.async.token):
      gpu.wait [%either]
    expect: |
      %stream = llvm.call @mgpuStreamCreate()
      not llvm.cond_br %_, ^bb1(%stream : !llvm.ptr)
      llvm.call @mgpuEventSynchronize(
  erased:
    doc: A wait goes if it waits for nothing, or if it is `async` and nothing uses its token.
    vary: {order: [blocking, unordered, joining]}
    passes: canonicalize
    gone: gpu.wait
  kept:
    doc: A plain wait for real work stays.
    vary: {order: blocking-after}
    passes: canonicalize
    expect: gpu.wait [%first]
  forwarded:
    doc: A join of one token is that token, and a join of two stays.
    vary: {order: [chained, joining]}
    passes: canonicalize
    after: gpu.wait [%token]
    expect: |
      {% if label.order == "chained" %}
      not gpu.wait async
      gpu.wait [%first]
      {% else %}
      %token = gpu.wait async [%first, %second]
      gpu.wait [%token]
      {% endif %}
  empty-chain:
    doc: A token that stands for no work is dropped from a wait's list.
    passes: canonicalize
    form: |
      %idle = gpu.wait async
      gpu.wait [%idle, %first]
    gone: gpu.wait async
    expect: gpu.wait [%first]

execution:
  host-reads:
    doc: The host copies what it has just awaited.
    proves: blocks-host
    needs: host
    context: main
    buffers:
      source: {type: memref<1000xi32>, fill: random}
      middle: {type: memref<1000xi32>, on_host: true}
      target: {type: memref<1000xi32>, on_host: true}
    form: |
      %pinned = memref.cast %middle : memref<1000xi32> to memref<*xi32>
      gpu.host_register %pinned : memref<*xi32>
      %start = gpu.wait async
      %copied = gpu.memcpy async [%start] %middle, %source : memref<1000xi32>, memref<1000xi32>
      gpu.wait [%copied]
      memref.copy %middle, %target : memref<1000xi32> to memref<1000xi32>
    reference: host.relay
  branches:
    doc: Two copies run on chains that have their own starts or share one, and are joined or awaited together.
    proves: [joins, shared-token]
    vary: {start: [apart, shared], end: [joined, awaited]}
    needs: host
    context: main
    buffers: &relay
      source: {type: memref<37xi32>, fill: random}
      middle: {type: memref<37xi32>}
      target: {type: memref<37xi32>}
    form: |
      %apart = gpu.wait async
      %shared = gpu.wait async
      %first = gpu.memcpy async [%shared] %middle, %source : memref<37xi32>, memref<37xi32>
      %second = gpu.memcpy async [%{{ start }}] %target, %source : memref<37xi32>, memref<37xi32>
      {% if end == "joined" %}
      %both = gpu.wait async [%first, %second]
      %last = gpu.memcpy async [%both] %target, %middle : memref<37xi32>, memref<37xi32>
      gpu.wait [%last]
      {% else %}
      gpu.wait [%first, %second]
      {% endif %}
    reference: host.relay
  loop:
    doc: A loop carries the token of one copy to the next.
    proves: carried-token
    needs: host
    context: main
    # The NVVM pipeline refuses a structured loop that carries a token.
    passes: convert-scf-to-cf
    buffers: *relay
    form: |
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index
      %start = gpu.wait async
      %last = scf.for %round = %zero to %three step %one iter_args(%before = %start) -> !gpu.async.token {
        %half = gpu.memcpy async [%before] %middle, %source : memref<37xi32>, memref<37xi32>
        %whole = gpu.memcpy async [%half] %target, %middle : memref<37xi32>, memref<37xi32>
        scf.yield %whole : !gpu.async.token
      }
      gpu.wait [%last]
    reference: host.relay
