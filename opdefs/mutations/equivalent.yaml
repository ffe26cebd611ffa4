format: 1
equivalent: {}
