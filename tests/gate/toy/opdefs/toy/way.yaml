name: toy.way
kind: attribute
extends: toy
enums:
  Way: {up: To the sky., down: To the ground.}
