format: 1
group: Toys
summary: A toy.
description: It is only compared with TableGen.
context: file
form: nothing
