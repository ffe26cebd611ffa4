format: 1
doc: A file.
template: "{{ body }}"
