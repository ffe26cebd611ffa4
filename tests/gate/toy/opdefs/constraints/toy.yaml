format: 1
constraints:
  Word: {doc: a word, says: 32-bit signless integer or 32-bit float}
  Index: {doc: an index, says: index}
  UnitAttr: {doc: a flag}
  Toy_WayAttr: {doc: a way}
  AnyRegion: {doc: a region}
