// Has a kernel read its firstprivate aggregates from the launch (<ompwarp/abi/values.h>). That
// saves an allocation and a transfer, and on the device a load from global memory.
//
// clang's code is changed before it is optimised, and flang's in the link.
#include "../../read_only.h"

#include <ompwarp/abi/values.h>

namespace ompwarp {
namespace {

constexpr uint64_t WORD = 8;

void markParameters(Module &module) {
  std::string note = takeNote(module, PRIVATE_NOTE);
  for (StringRef line : split(note, '\n')) {
    auto [name, number] = line.split(' ');
    Function *kernel = module.getFunction(name);
    unsigned index = 0;
    if (!kernel || number.getAsInteger(10, index) || index >= kernel->arg_size())
      continue;
    Argument *parameter = kernel->getArg(index);
    if (uint64_t size = parameter->getDereferenceableBytes(); size && isOnlyRead(parameter))
      parameter->addAttr(
          Attribute::get(module.getContext(), OMPW_PRIVATE_PARAMETER, std::to_string(size)));
  }
}

// A program may have 4 KiB of its own. Before PTX 8.1 that is the limit for all parameters.
uint64_t mostBytes(const Function &kernel) {
  enum { OLD_LIMIT = 4096, ROOM_FOR_OTHERS = 512, PTX_WITH_MORE = 81 };
  unsigned version = 0;
  StringRef features = kernel.getFnAttribute("target-features").getValueAsString();
  features.split("+ptx").second.consumeInteger(10, version);
  bool isOld = targetOf(*kernel.getParent()) == NVIDIA && version < PTX_WITH_MORE;
  return OLD_LIMIT + (isOld ? 0 : ROOM_FOR_OTHERS);
}

struct Layout {
  SmallVector<ompw_value_place> places;
  uint64_t start = 0, end = 0;
  Align alignment{WORD};

  explicit Layout(Function &kernel) {
    // NVIDIA aligns a parameter within a bank of constants, where the first stands at an odd 16
    // bytes.
    const uint64_t mostAlignment = targetOf(*kernel.getParent()) == NVIDIA ? 16 : 128;
    SmallVector<std::pair<Argument *, uint64_t>> marked;
    for (Argument &parameter : kernel.args()) {
      Attribute mark =
          kernel.getAttributes().getParamAttr(parameter.getArgNo(), OMPW_PRIVATE_PARAMETER);
      Align own =
          parameter.getType()->isPointerTy() ? parameter.getParamAlign().valueOrOne() : Align();
      if (mark.isValid() && own.value() <= mostAlignment) {
        marked.emplace_back(&parameter, std::stoull(mark.getValueAsString().str()));
        alignment = std::max(alignment, own);
      }
      kernel.removeParamAttr(parameter.getArgNo(), OMPW_PRIVATE_PARAMETER);
    }
    start = end = alignTo(kernel.arg_size() * WORD, alignment);
    for (auto [parameter, size] : marked) {
      uint64_t offset = alignTo(end, parameter->getParamAlign().valueOrOne());
      if (alignTo(offset + size, alignment) > mostBytes(kernel))
        continue;
      places.push_back({parameter->getArgNo(), (uint32_t)offset, (uint32_t)size});
      end = alignTo(offset + size, WORD);
    }
    end = alignTo(end, alignment);
  }
};

// The same kernel with one more parameter.
Function *lengthened(Function &kernel, Type *added) {
  SmallVector<Type *> types(kernel.getFunctionType()->params());
  types.push_back(added);
  Function *longer = Function::Create(FunctionType::get(kernel.getReturnType(), types, false),
                                      kernel.getLinkage(), kernel.getAddressSpace());
  kernel.getParent()->getFunctionList().insert(kernel.getIterator(), longer);
  longer->copyAttributesFrom(&kernel);
  longer->setComdat(kernel.getComdat());
  longer->copyMetadata(&kernel, 0);
  longer->splice(longer->begin(), &kernel);
  for (Argument &parameter : kernel.args())
    parameter.replaceAllUsesWith(longer->getArg(parameter.getArgNo()));
  kernel.replaceAllUsesWith(longer);
  longer->takeName(&kernel);
  kernel.eraseFromParent();
  return longer;
}

void moveIntoLaunch(Function &original, const Layout &layout) {
  enum { AMD_CONSTANT_SPACE = 4 };
  LLVMContext &context = original.getContext();
  bool isAmd = targetOf(*original.getParent()) == AMD;
  Function &kernel =
      *lengthened(original, PointerType::get(context, isAmd ? AMD_CONSTANT_SPACE : 0));
  Argument *values = kernel.getArg(kernel.arg_size() - 1);
  Type *words = ArrayType::get(Type::getInt64Ty(context), (layout.end - layout.start) / WORD);
  values->addAttr(isAmd ? Attribute::getWithByRefType(context, words)
                        : Attribute::getWithByValType(context, words));
  values->addAttr(Attribute::getWithAlignment(context, layout.alignment));
  // With these two, the optimiser reads the parameter itself in place of a local copy.
  values->addAttr(Attribute::NoAlias);
  values->addAttr(Attribute::ReadOnly);
  if (!isAmd) // likewise the code generator, where its address goes to a call
    values->addAttr(Attribute::get(context, "nvvm.grid_constant"));

  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  SmallVector<uint32_t> table = {(uint32_t)layout.places.size(), (uint32_t)layout.end};
  for (ompw_value_place place : layout.places) {
    Argument *address = kernel.getArg(place.parameter);
    Value *value = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), values,
                                                      place.offset - layout.start);
    address->replaceAllUsesWith(
        builder.CreatePointerBitCastOrAddrSpaceCast(value, address->getType()));
    kernel.setAttributes(kernel.getAttributes().removeParamAttributes(context, place.parameter));
    table.append({place.parameter, place.offset, place.size});
  }
  describeKernel(kernel, OMPW_SUFFIX_VALUES, ConstantDataArray::get(context, table));
}

struct LaunchValues : PassDefaults {
  static constexpr const char *name = "launch-values";
  static constexpr unsigned targets = GPUS, stages = COMPILE_START | LINK_START;
  static constexpr int order = -1; // the note has the names that clang gave

  static void run(Module &module) {
    markParameters(module);
    for (Function &kernel : make_early_inc_range(module))
      if (kernel.hasFnAttribute("kernel") && !kernel.isDeclaration())
        if (Layout layout(kernel); !layout.places.empty())
          moveIntoLaunch(kernel, layout);
  }
};

const Registered<LaunchValues> registered;

} // namespace
} // namespace ompwarp
