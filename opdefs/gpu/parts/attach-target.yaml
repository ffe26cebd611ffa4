# Passes that add a target attribute to GPU modules. `plain` is that attribute with every option at its default.
kind: pass
group: Binaries and targets
see: [gpu.module, gpu-module-to-binary]
options:
  module: {type: string, doc: A regular expression that some part of a module's name must match. Empty means every module.}

passes: '{{ name }}{{ options | between("{", "}") }}'
let: {options: ""}
context: file
form: "gpu.module @kernels {}"

lowering:
  every-module:
    form: |
      gpu.module @first {}
      gpu.module @second {}
    expect: |
      gpu.module @first [{{ plain }}] {
      gpu.module @second [{{ plain }}] {
  matcher:
    doc: The expression may match anywhere in the name, unless it is anchored.
    vary:
      pattern: {anywhere: fft, anchored: ^fft}
    let: {options: "module={{ pattern }}"}
    form: |
      gpu.module @fft_forward {}
      gpu.module @inverse_fft {}
      gpu.module @blur {}
    expect: |
      gpu.module @fft_forward [{{ plain }}] {
      gpu.module @inverse_fft {{ "[" ~ plain ~ "] " if pattern == "fft" }}{
      gpu.module @blur {
  appends:
    doc: Targets that a module already has stay, in front.
    form: "gpu.module @kernels [#nvvm.target<chip = \"sm_80\">] {}"
    expect: gpu.module @kernels [#nvvm.target<chip = "sm_80">, {{ plain }}] {
  twice:
    doc: A target that is already last is not added again.
    passes: "{{ name }}, {{ name }}"
    expect: gpu.module @kernels [{{ plain }}] {
  nested:
    doc: Only the modules directly inside the op on which the pass runs are given the target.
    form: |
      gpu.module @outer {}
      module @library {
        gpu.module @inner {}
      }
    expect: |
      gpu.module @outer [{{ plain }}] {
      gpu.module @inner {
  options:
    doc: Each option sets one field of the attribute.
    let: {options: "{{ option.given }}"}
    expect: gpu.module @kernels [{{ plain }}<{{ option.field }}>] {
