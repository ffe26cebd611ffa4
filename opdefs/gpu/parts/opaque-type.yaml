# A type without parameters, whose values are pointers that only the runtime looks behind.
context: type
form: "{{ name }}"

rules:
  known-name:
    text: The dialect has no type by a similar name.
    error: "unknown gpu type: {{ name[5:] }}s"
    edits:
      plural: {replace: "{{ name }}", with: "{{ name }}s"}

lowering:
  host:
    doc: A value of the type becomes a pointer.
    context: file
    form: |
      func.func @forward(%value: {{ name }}) -> {{ name }} {
        return %value : {{ name }}
      }
    expect: |
      llvm.func @forward(%value: !llvm.ptr) -> !llvm.ptr
      llvm.return %value : !llvm.ptr
