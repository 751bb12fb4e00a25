// The entry point of regions.so and of repairs.so: puts the registered passes in LLVM's pipelines.
#include "pass.h"

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Passes/PassBuilder.h>
#if OMPW_LLVM_HAS_PLUGIN_API_22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace ompwarp {
namespace {

std::vector<PassEntry> &registry() {
  static std::vector<PassEntry> passes;
  return passes;
}

std::vector<void (*)()> &builderHooks() {
  static std::vector<void (*)()> hooks;
  return hooks;
}

PassBuilder *currentBuilder; // outlives the run of the pipeline that it builds
bool hasOpenMpOptEnded;

// Runs some of the passes, one after the other.
struct Sequence : PassInfoMixin<Sequence> {
  std::vector<PassEntry> passes;

  static StringRef name() { return "ompwarp"; }
  static bool isRequired() { return true; }

  void run(Function &function) const {
    for (const PassEntry &pass : passes)
      if (pass.runOnFunction && pass.targets & targetOf(*function.getParent()))
        pass.runOnFunction(function);
  }

  PreservedAnalyses run(Module &module) const {
    bool ran = false;
    for (const PassEntry &pass : passes) {
      if (!(pass.targets & targetOf(module)))
        continue;
      ran = true;
      if (pass.runOnModule)
        pass.runOnModule(module);
      else
        for (Function &function : module)
          if (!function.isDeclaration())
            pass.runOnFunction(function);
    }
    return ran ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const { return run(module); }
};

Sequence passesAt(unsigned stage) {
  Sequence sequence;
  for (const PassEntry &pass : registry())
    if (pass.stages & stage && pass.needed && !isSkipped(pass.name))
      sequence.passes.push_back(pass);
  return sequence;
}

// OpenMPOpt runs at several places of a pipeline, and most have no extension point next to it. So
// this is a hook at every pass. Where OpenMPOpt has left something to repair it has also declared
// all analyses stale, so none is invalidated here.
template <unsigned STAGE> void atOpenMpOpt(StringRef pass, Any unit) {
  static const Sequence repairs = passesAt(STAGE);
  if (pass == "OpenMPOptPass")
    repairs.run(*const_cast<Module *>(any_cast<const Module *>(unit)));
  else if (pass == "OpenMPOptCGSCCPass")
    for (LazyCallGraph::Node &node : *any_cast<const LazyCallGraph::SCC *>(unit))
      repairs.run(node.getFunction());
}

bool addByName(StringRef name, ModulePassManager &pipeline,
               ArrayRef<PassBuilder::PipelineElement>) {
  Sequence sequence;
  for (const PassEntry &pass : registry())
    if (name == ("ompwarp-" + pass.name).str())
      sequence.passes.push_back(pass);
  if (sequence.passes.empty())
    return false;
  pipeline.addPass(std::move(sequence));
  return true;
}

void addToPipelines(PassBuilder &builder) {
  currentBuilder = &builder;
  auto at = [](unsigned stage) {
    return [stage](ModulePassManager &pipeline, auto...) { pipeline.addPass(passesAt(stage)); };
  };
  builder.registerPipelineStartEPCallback(at(COMPILE_START));
  builder.registerOptimizerLastEPCallback(at(COMPILE_END));
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(at(LINK_START));
  builder.registerFullLinkTimeOptimizationLastEPCallback(at(LINK_END));
  builder.registerPipelineParsingCallback(addByName);
  if (PassInstrumentationCallbacks *hooks = builder.getPassInstrumentationCallbacks()) {
    hooks->registerBeforeNonSkippedPassCallback(atOpenMpOpt<BEFORE_OPENMP_OPT>);
    hooks->registerAfterPassCallback([](StringRef pass, Any unit, const PreservedAnalyses &) {
      atOpenMpOpt<AFTER_OPENMP_OPT>(pass, std::move(unit));
    });
    hooks->registerShouldRunOptionalPassCallback([](StringRef pass, const Any &unit) {
      // passes/unrolled_loops.cpp asks for what the program has not.
      if (pass == "WarnMissedTransformationsPass") {
        const auto *function = any_cast<const Function *>(unit);
        return !function->hasFnAttribute(CUDA_ATTRIBUTE) &&
               !(OMPW_BROKEN_UNROLL_WARNINGS && targetOf(*function->getParent()) == AMD);
      }
      return !hasOpenMpOptEnded || !pass.starts_with("OpenMPOpt");
    });
  }
  for (auto hook : builderHooks())
    hook();
}

} // namespace

void addPass(const PassEntry &pass) {
  auto follows = [&](const PassEntry &other) {
    return std::tie(pass.order, pass.name) < std::tie(other.order, other.name);
  };
  registry().insert(find_if(registry(), follows), pass);
}

void whenBuildingPipeline(void (*hook)()) { builderHooks().push_back(hook); }

void runPipeline(Module &module, StringRef passes) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager cycles;
  ModuleAnalysisManager modules;
  currentBuilder->registerLoopAnalyses(loops);
  currentBuilder->registerFunctionAnalyses(functions);
  currentBuilder->registerCGSCCAnalyses(cycles);
  currentBuilder->registerModuleAnalyses(modules);
  currentBuilder->crossRegisterProxies(loops, functions, cycles, modules);
  ModulePassManager pipeline;
  cantFail(currentBuilder->parsePassPipeline(pipeline, passes));
  pipeline.run(module, modules);
}

void endOpenMpOpt() { hasOpenMpOptEnded = true; }

bool isSkipped(StringRef name) {
  return is_contained(split(getenv("OMPWARP_SKIP_PASSES"), ','), name);
}

} // namespace ompwarp

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ompwarp", "1", ompwarp::addToPipelines};
}
