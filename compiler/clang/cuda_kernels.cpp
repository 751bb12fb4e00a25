// Gives the functions of a CUDA file their meaning on the host.
//
// The host compiles no body that is only for devices. That of a __global__ function becomes its
// launcher, and a launch becomes a request for the runtime followed by an ordinary call. So kernels
// work through pointers and across files.
#include "launches.h"

#include <clang/Sema/SemaCUDA.h>

namespace ompwarp {
namespace {

bool isOnlyForDevices(const FunctionDecl *function) {
  return hasKeyword(function, DEVICE | GLOBAL) && !hasKeyword(function, HOST);
}

class CudaKernels : public DefinitionVisitor {
  CompilerInstance &compiler;
  ASTContext &context = compiler.getASTContext();
  bool isCuda = isCudaSource(compiler), isForHost = !compiler.getLangOpts().OpenMPIsTargetDevice;
  llvm::SmallPtrSet<const FunctionDecl *, 32> seen;
  llvm::SmallPtrSet<const Stmt *, 32> launched; // calls that follow a request, or are in a region

  // A constructor's initialisers are a part of its body, and implicit host code may call it.
  bool shouldSkipFunctionBody(Decl *decl) override {
    const FunctionDecl *function = decl->getAsFunction();
    return function && !isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
           isOnlyForDevices(function);
  }

  Expr *nameOf(const FunctionDecl *function, SourceLocation place) {
    std::string name;
    llvm::raw_string_ostream out(name);
    function->getNameForDiagnostic(out, context.getPrintingPolicy(), true);
    Expr *text = StringLiteral::Create(
        context, name, StringLiteralKind::Ordinary, false,
        context.getStringLiteralArrayType(context.CharTy, name.size()), place);
    return ImplicitCastExpr::Create(context, context.getPointerType(context.CharTy.withConst()),
                                    CK_ArrayToPointerDecay, text, nullptr, VK_PRValue, {});
  }

  // As in CUDA, a reference travels as its address.
  Expr *callLauncher(FunctionDecl *kernel) {
    SourceLocation place = kernel->getLocation();
    SmallVector<QualType> types;
    SmallVector<Expr *> arguments;
    for (auto [parameter, type] :
         zip(kernel->parameters(),
             kernel->getType().getCanonicalType()->castAs<FunctionProtoType>()->param_types())) {
      QualType value = type.getNonReferenceType();
      Expr *argument =
          DeclRefExpr::Create(context, {}, {}, parameter, false, place, value, VK_LValue);
      if (type->isReferenceType())
        argument =
            UnaryOperator::Create(context, argument, UO_AddrOf, context.getPointerType(value),
                                  VK_PRValue, OK_Ordinary, place, false, {});
      parameter->setIsUsed();
      types.push_back(argument->getType());
      arguments.push_back(argument);
    }
    Expr *callee =
        launcher(compiler.getSema(), "stand_for", namingKernel(context, kernel), types, place);
    return callee ? callWithReferences(context, callee, arguments, place) : nullptr;
  }

  Expr *callComplaint(FunctionDecl *function) {
    SourceLocation place = function->getLocation();
    auto *complaint = cast<FunctionDecl>(context.getTranslationUnitDecl()
                                             ->lookup(&context.Idents.get("__ompw_called_on_host"))
                                             .front());
    return CallExpr::Create(context, pointerTo(context, complaint, place), nameOf(function, place),
                            context.VoidTy, VK_PRValue, place, {});
  }

  // A device needs the launcher too, for the region in it.
  void define(FunctionDecl *function) {
    bool isKernel = hasKeyword(function, GLOBAL);
    if (isKernel &&
        (!function->getReturnType()->isVoidType() || function->isVariadic() ||
         (isa<CXXMethodDecl>(function) && cast<CXXMethodDecl>(function)->isInstance()))) {
      reportError(
          context, function->getLocation(),
          "a __global__ function returns void, has a fixed list of parameters, and has no 'this'");
      return;
    }
    Stmt *call = isKernel                     ? callLauncher(function)
                 : function->hasSkippedBody() ? callComplaint(function)
                                              : nullptr;
    if (!call || !isForHost)
      return;
    function->setHasSkippedBody(false);
    function->setBody(
        CompoundStmt::Create(context, call, {}, function->getLocation(), function->getLocation()));
  }

  // The node is overwritten, as its parent is not known.
  void rewrite(CUDAKernelCallExpr *launch, const FunctionDecl *caller) {
    enum { NAME = 4 };
    CallExpr *request = launch->getConfig();
    const FunctionDecl *kernel = launch->getDirectCallee();
    if (kernel && !hasKeyword(kernel, GLOBAL))
      reportError(context, launch->getBeginLoc(),
                  "only a __global__ function can be launched; add that keyword");
    else if (caller && isOnlyForDevices(caller))
      reportError(context, launch->getBeginLoc(),
                  "ompwarp has no dynamic parallelism; launch this kernel from the host");
    if (kernel)
      request->setArg(NAME, nameOf(kernel, launch->getExprLoc()));
    SourceLocation begin = launch->getBeginLoc(), end = launch->getRParenLoc();
    CallExpr *call =
        CallExpr::Create(context, launch->getCallee(), {launch->getArgs(), launch->getNumArgs()},
                         launch->getType(), VK_PRValue, end, {});
    launched.insert(call);
    Expr *both = BinaryOperator::Create(context, request, call, BO_Comma, call->getType(),
                                        VK_PRValue, OK_Ordinary, begin, {});
    new (launch) ParenExpr(begin, end, both);
  }

  void check(Stmt *statement, const FunctionDecl *caller) {
    auto *both = dyn_cast<BinaryOperator>(statement);
    auto *directive = dyn_cast<OMPExecutableDirective>(statement);
    if ((both && both->isCommaOp() && isRequest(both->getLHS())) ||
        (directive && isOpenMPTargetExecutionDirective(directive->getDirectiveKind())))
      forEachStatement(statement, [&](Stmt *inner) { launched.insert(inner); });
    auto *call = dyn_cast<CallExpr>(statement);
    if (auto *launch = dyn_cast<CUDAKernelCallExpr>(statement))
      rewrite(launch, caller);
    else if (call && hasKeyword(call->getDirectCallee(), GLOBAL) && !launched.contains(call) &&
             !(caller && hasKeyword(caller, DEVICE | GLOBAL)))
      reportError(context, call->getBeginLoc(),
                  "the host cannot call a __global__ function; launch it with <<<grid, block>>>");
  }

  void visit(Decl *decl) override {
    auto *function = dyn_cast<FunctionDecl>(decl);
    if (!isCuda || decl->isInvalidDecl())
      return;
    if (function && function->getIdentifier() && function->getName() == "__ompw_configure") {
      context.setcudaConfigureCallDecl(function);
      // Otherwise clang takes a launch in a `parallel` region for one from a device.
      compiler.getSema().CUDA().CurCUDATargetCtx.Target = CUDAFunctionTarget::Host;
    }
    if (context.getcudaConfigureCallDecl())
      forEachConcreteStatement(decl, [&](Stmt *statement) { check(statement, function); });
    if (function && (function->hasSkippedBody() || function->doesThisDeclarationHaveABody()) &&
        seen.insert(function).second)
      define(function);
  }

public:
  explicit CudaKernels(CompilerInstance &compiler) : compiler(compiler) {
    compiler.getFrontendOpts().SkipFunctionBodies |= isCuda && isForHost;
  }
};

const FrontendPluginRegistry::Add<Before<CudaKernels>> registered("ompwarp-cuda-kernels", "");

} // namespace
} // namespace ompwarp
