# Passes that turn a nest of loops into a launch. An executed nest counts its visits to each iteration.
kind: pass
let:
  # `loops` holds [lower, upper, step] for each loop. An index below zero counts from the end.
  visited: "memref<{% for _ in loops %}{{ extent }}x{% endfor %}i32>"
  extent: "{{ {1: 80, 2: 24, 3: 10, 4: 6}.get(loops | length, 3) }}"
  constants: |
    {% for value in (loops | sum(start=[]) + [extent]) | unique %}
    %c{{ value }} = arith.constant {{ value }} : index
    {% endfor %}
  visit: |
    %one = arith.constant 1 : i32
    {% for bounds in loops %}
    %at{{ loop.index0 }} = affine.apply affine_map<(i) -> (i mod {{ extent }})>(%i{{ loop.index0 }})
    {% endfor %}
    {% if atomic %}
    %old = memref.atomic_rmw addi %one, {{ counter }} : (i32, {{ visited }}) -> i32
    {% else %}
    %old = memref.load {{ counter }} : {{ visited }}
    %new = arith.addi %old, %one : i32
    memref.store %new, {{ counter }} : {{ visited }}
    {% endif %}
  counter: "%visits[%at{{ range(loops | length) | join(', %at') }}]"
  # Atomics do not reach valid SPIR-V, which would hide what these cases are about.
  atomic: "{{ route not in ['vulkan', 'opencl'] }}"

rules:
  each-iteration-once:
    text: The launch runs each iteration of the nest exactly once.

execution:
  iterations:
    doc: Each iteration adds one to an element of its own.
    proves: each-iteration-once
    context: main
    buffers:
      visits: {type: "{{ visited }}", fill: 0}
    reference: passes.loop_nest
