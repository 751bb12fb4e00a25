// Turns the call in a C++ OMPW_LAUNCH into one of the kernel's launcher. By then clang has chosen
// the overload, deduced its template arguments, filled in the defaults and converted the arguments.
#include "launches.h"

#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <ompwarp/abi/versions.h>

namespace ompwarp {

SmallVector<TemplateArgument> namingKernel(ASTContext &context, FunctionDecl *kernel) {
  const auto *method = dyn_cast<CXXMethodDecl>(kernel);
  QualType pointer = context.getPointerType(kernel->getType());
  if (method && method->isInstance())
#if OMPW_LLVM_HAS_MEMBER_QUALIFIERS
    pointer = context.getMemberPointerType(kernel->getType(), {}, method->getParent());
#else
    pointer =
        context.getMemberPointerType(kernel->getType(), method->getParent()->getTypeForDecl());
#endif
  pointer = pointer.getCanonicalType();
  return {TemplateArgument(pointer), TemplateArgument(kernel->getCanonicalDecl(), pointer)};
}

Expr *launcher(Sema &sema, StringRef name, ArrayRef<TemplateArgument> leading,
               ArrayRef<QualType> types, SourceLocation location) {
  ASTContext &context = sema.Context;
  auto find = [&](const Decl *scope, StringRef member) {
    return cast<DeclContext>(scope)->lookup(&context.Idents.get(member)).front();
  };
  auto *pattern = cast<FunctionTemplateDecl>(
      find(find(context.getTranslationUnitDecl(), "ompw_launcher"), name));
  SmallVector<TemplateArgument> all(leading), pack;
  for (QualType type : types)
    pack.emplace_back(type.getCanonicalType());
  all.push_back(TemplateArgument::CreatePackCopy(context, pack));

  Sema::ContextRAII outside(sema, context.getTranslationUnitDecl());
  EnterExpressionEvaluationContext evaluated(
      sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  FunctionDecl *instance = sema.InstantiateFunctionDeclaration(
      pattern, TemplateArgumentList::CreateCopy(context, all), location);
  if (!instance)
    return nullptr;
  sema.MarkFunctionReferenced(location, instance);
  return pointerTo(context, instance, location);
}

Expr *pointerTo(ASTContext &context, FunctionDecl *function, SourceLocation location) {
  Expr *reference = DeclRefExpr::Create(context, {}, {}, function, false, location,
                                        function->getType(), VK_LValue);
  return ImplicitCastExpr::Create(context, context.getPointerType(function->getType()),
                                  CK_FunctionToPointerDecay, reference, nullptr, VK_PRValue, {});
}

bool isRequest(const Expr *expression) {
  const auto *call = dyn_cast<CallExpr>(expression);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && callee->getIdentifier() && callee->getName() == "__ompw_request_launch";
}

Expr *callWithReferences(ASTContext &context, Expr *function, ArrayRef<Expr *> arguments,
                         SourceLocation location) {
  SmallVector<Expr *> places;
  for (Expr *argument : arguments)
    places.push_back(argument->isGLValue()
                         ? argument
                         : new (context)
                               MaterializeTemporaryExpr(argument->getType(), argument, true));
  return CallExpr::Create(context, function, places, context.VoidTy, VK_PRValue, location, {});
}

void forEachConcreteStatement(Decl *definition, llvm::function_ref<void(Stmt *)> action) {
  SmallVector<Stmt *> found;
  llvm::SmallPtrSet<Stmt *, 16> generic;
  auto collect = [&](Stmt *statement) {
    if (auto *lambda = dyn_cast<LambdaExpr>(statement); lambda && lambda->isGenericLambda())
      forEachStatement(lambda->getBody(), [&](Stmt *inner) { generic.insert(inner); });
    if (!generic.contains(statement))
      found.push_back(statement);
  };
  if (auto *constructor = dyn_cast<CXXConstructorDecl>(definition))
    for (CXXCtorInitializer *initialiser : constructor->inits())
      forEachStatement(initialiser->getInit(), collect);
  if (auto *variable = dyn_cast<VarDecl>(definition))
    forEachStatement(variable->getInit(), collect);
  else if (auto *field = dyn_cast<FieldDecl>(definition))
    forEachStatement(field->getInClassInitializer(), collect);
  else if (cast<FunctionDecl>(definition)->doesThisDeclarationHaveABody())
    forEachStatement(definition->getBody(), collect);
  llvm::for_each(found, action);
}

namespace {

class Launches : public DefinitionVisitor {
  CompilerInstance &compiler;

  Expr *launchMethod(CallExpr *call, CXXMethodDecl *method, bool isLater) {
    ASTContext &context = compiler.getASTContext();
    SmallVector<Expr *> arguments(call->arguments());
    if (auto *member = dyn_cast<CXXMemberCallExpr>(call))
      arguments.insert(arguments.begin(), member->getImplicitObjectArgument());
    Expr *&object = arguments[0];
    if (object->getType()->isPointerType())
      object = UnaryOperator::Create(context, object, UO_Deref, object->getType()->getPointeeType(),
                                     VK_LValue, OK_Ordinary, call->getExprLoc(), false, {});
    if (isLater && !method->getParent()->isEmpty() && !object->IgnoreParenImpCasts()->isLValue())
      return refuse(call, "a task would outlive this kernel's object; store it in a variable");
    SmallVector<TemplateArgument> leading = namingKernel(context, method);
    leading.emplace_back(object->getType().getCanonicalType());
    return build("launch_method", leading, method->getType(), arguments, call);
  }

  Expr *build(StringRef name, ArrayRef<TemplateArgument> leading, QualType function,
              ArrayRef<Expr *> arguments, const CallExpr *call) {
    const auto *prototype = function.getCanonicalType()->castAs<FunctionProtoType>();
    if (prototype->isVariadic())
      return refuse(call, "a kernel cannot take '...'; give it parameters of fixed types");
    Expr *callee =
        launcher(compiler.getSema(), name, leading, prototype->getParamTypes(), call->getExprLoc());
    return callee ? callWithReferences(compiler.getASTContext(), callee, arguments,
                                       call->getRParenLoc())
                  : nullptr;
  }

  template <unsigned N> Expr *refuse(const Expr *launch, const char (&message)[N]) {
    reportError(compiler.getASTContext(), launch->getBeginLoc(), message);
    return nullptr;
  }

  Expr *launch(Expr *written, bool isLater) {
    ASTContext &context = compiler.getASTContext();
    auto *call = dyn_cast<CallExpr>(written->IgnoreUnlessSpelledInSource());
    auto *method = call ? dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee()) : nullptr;
    if (method && method->isInstance())
      return launchMethod(call, method, isLater);
    if (!call || !call->getCallee()->getType()->isFunctionPointerType())
      return refuse(written, "a launch cannot read its kernel from this expression; store the "
                             "function pointer in a variable, and launch that");
    SmallVector<Expr *> arguments(call->arguments());
    FunctionDecl *kernel = call->getDirectCallee();
    // The host's version of such a kernel is its launcher.
    if (isCudaSource(compiler) && (!kernel || hasKeyword(kernel, GLOBAL)))
      return call;
    if (kernel)
      return build("launch", namingKernel(context, kernel), kernel->getType(), arguments, call);
    QualType pointer = call->getCallee()->getType().getCanonicalType().getUnqualifiedType();
    launchedPointers.push_back(pointer);
    arguments.insert(arguments.begin(), call->getCallee());
    return build("launch_pointer", TemplateArgument(pointer), pointer->getPointeeType(), arguments,
                 call);
  }

  // The macro writes (__ompw_request_launch(...), (void)(kernel(arguments))).
  void rewrite(Stmt *statement) {
    enum { FLAGS = 5 };
    auto *both = dyn_cast<BinaryOperator>(statement);
    auto *discarded =
        both && both->isCommaOp() ? dyn_cast<CStyleCastExpr>(both->getRHS()) : nullptr;
    if (!discarded || !isRequest(both->getLHS()) || discarded->containsErrors())
      return;
    const auto *flag =
        dyn_cast<DeclRefExpr>(cast<CallExpr>(both->getLHS())->getArg(FLAGS)->IgnoreImplicit());
    if (Expr *launched = launch(discarded->getSubExpr(),
                                flag && flag->getDecl()->getName() == "OMPW_OPTION_HELD"))
      both->setRHS(launched);
  }

  void visit(Decl *decl) override {
    if (decl->getLangOpts().CPlusPlus && !decl->isInvalidDecl())
      forEachConcreteStatement(decl, [&](Stmt *statement) { rewrite(statement); });
  }

public:
  explicit Launches(CompilerInstance &compiler) : compiler(compiler) {}
};

const FrontendPluginRegistry::Add<Before<Launches>> registered("ompwarp-launches", "");

} // namespace
} // namespace ompwarp
