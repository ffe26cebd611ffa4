include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
def Toy_Way : I32EnumAttr<"Way", "", [I32EnumAttrCase<"Upward", 0, "up">, I32EnumAttrCase<"Down", 1, "down">]> {
  let cppNamespace = "::toy";
}
def Toy_WayAttr : EnumAttr<Toy, Toy_Way, "way">;
def Toy_BoxType : TypeDef<Toy, "Box"> { let mnemonic = "box"; let parameters = (ins "unsigned":$size); }
def Toy_PenOp : Op<Toy, "pen">;
def Toy_SpinOp : Op<Toy, "spin", [Pure, AllTypesMatch<["top", "spun"]>]> {
  let summary = "Prose of upstream";
  let description = "More prose of upstream";
  let arguments = (ins AnyTypeOf<[I32, F32]>:$top, Optional<Index>:$turns,
                       DefaultValuedAttr<Toy_WayAttr, "::toy::Way::Upward">:$way, UnitAttr:$fast);
  let results = (outs AnyTypeOf<[I32, F32]>:$spun, Index);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$top (`,` $turns^)? attr-dict `:` type($top) $body";
}
def Unspin : Pass<"toy-unspin"> { let options = [Option<"most", "most", "unsigned", "4u", "Prose of upstream">]; }
