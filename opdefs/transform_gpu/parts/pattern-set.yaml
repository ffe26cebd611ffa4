# An op that stands between `opening` and `closing`, and is applied to a kernel.
kind: op
group: Pattern sets
assembly_format: attr-dict
context: transform-script
passes: transform-interpreter
form: "{{ name }}"
let:
  matched: gpu.module
  parameters: ""
  attributions: ""
  kernel: ""
  payload: |
    gpu.module @kernels {
      gpu.func @kernel({{ parameters }}) {{ attributions }} kernel {
        {{ kernel | indent(4) }}
        gpu.return
      }
    }
  # For execution, where the kernel starts out as a launch.
  outline: gpu-launch-sink-index-computations, gpu-kernel-outlining
  applied: "{{ name }}"
  script: "{{ opening }}\n  {{ applied | indent(2) }}\n{{ closing }}"
