format: 1
name: gpu-async-region
kind: pass
group: Passes
summary: Turns blocking host ops into chains of asynchronous ones.
description: |
  In each block of a function, every op that can take tokens becomes `async` and depends on the one before it.
  The pass starts each chain with `gpu.wait async`. It ends the chain with a plain `gpu.wait` before the next op
  that touches memory or has unknown effects, and before the block's terminator. So the program computes what it
  did, and no token leaves its block.

  A wait at the end of an `async.execute` region is put off: the region yields the token, and whatever depends on
  the region waits for it. Each such user gets a result of its own.

  Run it on `func.func`, after `gpu-kernel-outlining` and before `gpu-to-llvm`, which lowers most host ops only in
  the form that this pass gives them. It is meant for functions that have no tokens yet.
see: ["!gpu.async.token", gpu.wait, gpu-to-llvm]

context: host
passes: func.func(gpu-async-region)
values: {a: memref<4xi32>, b: memref<4xi32>, value: i32, flag: i1, one: index, ready: "!gpu.async.token"}
let:
  fill: "%a, %value : memref<4xi32>, i32"
  copy: "%b, %a : memref<4xi32>, memref<4xi32>"

rules:
  outlined-first:
    text: The function has no `gpu.launch`.
    error: replace with gpu.launch_func first
    passes: "{{ first }} func.func(gpu-async-region)"
    let: {first: "gpu-kernel-outlining,"}
    form: |
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
          threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
        gpu.terminator
      }
    rejects: {first: {nothing: ""}}
  keeps-meaning:
    text: The program computes the same, and all its work is over when a block ends.

lowering:
  chain:
    doc: Each op depends on the one before it, and other results keep their uses.
    form: |
      %new = gpu.alloc () : memref<4xi32>
      gpu.memset %new, %value : memref<4xi32>, i32
      gpu.memcpy %b, %new : memref<4xi32>, memref<4xi32>
      gpu.dealloc %new : memref<4xi32>
    expect: |
      %start = gpu.wait async$
      %new, %made = gpu.alloc async [%start] ()
      %filled = gpu.memset async [%made] %new, %value
      %copied = gpu.memcpy async [%filled] %_, %new
      %freed = gpu.dealloc async [%copied] %new
      gpu.wait [%freed]
      return
  launch:
    doc: A launch joins the chain.
    let:
      declarations: |
        gpu.module @kernels {
          gpu.func @kernel() kernel {
            gpu.return
          }
        }
    form: |
      gpu.memset {{ fill }}
      gpu.launch_func @kernels::@kernel blocks in (%one, %one, %one) threads in (%one, %one, %one)
    expect: |
      %filled = gpu.memset async
      %launched = gpu.launch_func async [%filled] @kernels::@kernel
      gpu.wait [%launched]
  effect:
    doc: The host waits before an op that has an effect, and a new chain starts after it.
    vary:
      op:
        load: "%loaded = memref.load %a[%one] : memref<4xi32>"
        store: "memref.store %value, %a[%one] : memref<4xi32>"
        call: "func.call @other() : () -> ()"
        device: gpu.set_default_device %value
    let:
      declarations: func.func private @other()
      mark: {load: memref.load, store: memref.store, call: call @other, device: gpu.set_default_device}
    form: |
      gpu.memset {{ fill }}
      {{ op }}
      gpu.memcpy {{ copy }}
    expect: |
      %filled = gpu.memset async
      gpu.wait [%filled]
      {{ mark[label.op] }}
      %start = gpu.wait async$
      %copied = gpu.memcpy async [%start]
      gpu.wait [%copied]
  no-effect:
    doc: Arithmetic does not end a chain.
    form: |
      gpu.memset {{ fill }}
      %sum = arith.addi %value, %value : i32
      gpu.memcpy {{ copy }}
    expect: |
      %filled = gpu.memset async
      not gpu.wait
      gpu.memcpy async [%filled]
  nothing-to-do:
    form: "memref.store %value, %a[%one] : memref<4xi32>"
    gone: gpu.wait
    expect: memref.store %value
  region:
    doc: A nested block has a chain of its own.
    vary:
      opening: {branch: scf.if %flag, loop: scf.for %round = %one to %one step %one}
    values: {round: ""}
    form: |
      gpu.memset {{ fill }}
      {{ opening }} {
        gpu.memcpy {{ copy }}
      }
    expect: |
      %filled = gpu.memset async
      gpu.wait [%filled]
      {{ opening.split()[0] }}
      %start = gpu.wait async$
      %copied = gpu.memcpy async [%start]
      gpu.wait [%copied]
      }
      not gpu.wait
      return
  blocks:
    doc: A chain ends before a branch.
    form: |
      gpu.memset {{ fill }}
      cf.br ^next
      ^next:
      gpu.memcpy {{ copy }}
    expect: |
      %filled = gpu.memset async
      gpu.wait [%filled]
      cf.br
      %start = gpu.wait async$
      gpu.memcpy async [%start]
  existing-wait:
    doc: A wait that is already there also waits for the chain, and ends it.
    form: |
      gpu.memset {{ fill }}
      gpu.wait [%ready]
    expect: |
      %filled = gpu.memset async
      gpu.wait [%filled, %ready]
      not gpu.wait
      return
  existing-token:
    doc: An op that is already `async` keeps its dependencies and gains the chain's.
    form: |
      gpu.memset {{ fill }}
      %copied = gpu.memcpy async [%ready] {{ copy }}
    expect: |
      %filled = gpu.memset async
      %copied = gpu.memcpy async [%filled, %ready]
      gpu.wait [%copied]
  deferred-to-await:
    doc: The wait at the end of an `async.execute` moves behind the `async.await`.
    form: |
      %done = async.execute {
        gpu.memset {{ fill }}
        async.yield
      }
      async.await %done : !async.token
    expect: |
      %done, %yielded = async.execute -> !async.value<!gpu.async.token>
      %filled = gpu.memset async
      not gpu.wait
      async.yield %filled
      async.await %done
      %token = async.await %yielded
      gpu.wait [%token]
  deferred-to-execute:
    doc: A region that depends on another starts its chain from the other's token.
    form: |
      %done = async.execute {
        gpu.memset {{ fill }}
        async.yield
      }
      %next = async.execute [%done] {
        gpu.memcpy {{ copy }}
        async.yield
      }
    expect: |
      %done, %yielded = async.execute
      %filled = gpu.memset async
      async.yield %filled
      async.execute [%done] (%yielded as %token: !async.value<!gpu.async.token>)
      %start = gpu.wait async [%token]
      %copied = gpu.memcpy async [%start]
      gpu.wait [%copied]
  token-for-each-user:
    doc: A region with two users yields its token twice.
    form: |
      %done = async.execute {
        gpu.memset {{ fill }}
        async.yield
      }
      async.await %done : !async.token
      async.await %done : !async.token
    expect: |
      %filled = gpu.memset async
      async.yield %filled, %filled
      %one_token = async.await %yielded :
      gpu.wait [%one_token]
      not async.await %yielded :
      return
  not-deferred:
    doc: The wait stays in a region whose token is unused, or goes to an op that the pass does not know.
    vary:
      user: {none: "", call: "func.call @other(%done) : (!async.token) -> ()"}
    let:
      declarations: func.func private @other(!async.token)
    form: |
      %done = async.execute {
        gpu.memset {{ fill }}
        async.yield
      }
      {{ user }}
    expect: |
      %filled = gpu.memset async
      gpu.wait [%filled]
      async.yield$

execution:
  staged:
    doc: Blocking ops take data to the device, double it and bring it back, with the host's own work in between.
    proves: keeps-meaning
    covers: [gpu.alloc, gpu.dealloc, gpu.memcpy, gpu.wait]
    vary:
      flow:
        straight: {opening: "", times: 1}
        loop: {opening: "scf.for %round = %zero to %three step %one {", times: 3}
        branch: {opening: "scf.if %taken {", times: 1}
    needs: host
    context: main
    passes: gpu-kernel-outlining, func.func(gpu-async-region)
    let: {times: "{{ flow.times }}"}
    buffers:
      data: {type: memref<37xi32>, fill: count, on_host: true}
    form: |
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index
      %size = arith.constant 37 : index
      %lead = memref.load %data[%zero] : memref<37xi32>
      %taken = arith.trunci %lead : i32 to i1
      %device = gpu.alloc () : memref<37xi32>
      %staging = memref.alloca() : memref<37xi32>
      {{ flow.opening }}
      gpu.memcpy %device, %data : memref<37xi32>, memref<37xi32>
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
          threads(%thread, %ty, %tz) in (%sx = %size, %sy = %one, %sz = %one) {
        %value = memref.load %device[%thread] : memref<37xi32>
        %twice = arith.addi %value, %value : i32
        memref.store %twice, %device[%thread] : memref<37xi32>
        gpu.terminator
      }
      gpu.memcpy %staging, %device : memref<37xi32>, memref<37xi32>
      memref.copy %staging, %data : memref<37xi32> to memref<37xi32>
      {{ "}" if flow.opening }}
      gpu.dealloc %device : memref<37xi32>
    reference: host.doubled
