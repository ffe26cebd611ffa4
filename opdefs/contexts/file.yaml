format: 1
doc: The top level of a file.
template: "{{ body }}"
