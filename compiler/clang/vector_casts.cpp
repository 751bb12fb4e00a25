// Makes `*(float4 *)&tile[i]` one access, as it is under nvcc. Where a cast starts from a variable,
// clang believes the element's alignment and not the new type's. A unary plus hides the variable.
#include "ast.h"

namespace ompwarp {
namespace {

// The variable that an address or an lvalue lies in, if that is plain to see.
const VarDecl *variableBehind(const Expr *expression) {
  expression = expression->IgnoreParens();
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression))
    return dyn_cast<VarDecl>(reference->getDecl());
  if (const auto *cast = dyn_cast<CastExpr>(expression))
    return cast->getCastKind() == CK_LValueToRValue ? nullptr : variableBehind(cast->getSubExpr());
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(expression))
    return variableBehind(subscript->getBase());
  if (const auto *member = dyn_cast<MemberExpr>(expression))
    return variableBehind(member->getBase());
  if (const auto *unary = dyn_cast<UnaryOperator>(expression);
      unary && (unary->getOpcode() == UO_AddrOf || unary->getOpcode() == UO_Deref))
    return variableBehind(unary->getSubExpr());
  if (const auto *sum = dyn_cast<BinaryOperator>(expression); sum && sum->isAdditiveOp())
    return variableBehind(sum->getLHS()->getType()->isPointerType() ? sum->getLHS()
                                                                    : sum->getRHS());
  return nullptr;
}

class VectorCasts : public DefinitionVisitor {
  bool isWanted;

  // The variable itself must be aligned for the new type. Dynamic shared memory is.
  static void trust(ASTContext &context, Stmt *statement) {
    auto *cast = dyn_cast<ExplicitCastExpr>(statement);
    if (!cast || cast->isInstantiationDependent() || !cast->getType()->isPointerType())
      return;
    Expr *operand = cast->getSubExpr();
    QualType target = cast->getType()->getPointeeType();
    const VarDecl *variable =
        operand->getType()->isPointerType() ? variableBehind(operand) : nullptr;
    if (!variable || target->isIncompleteType() || !target->isObjectType())
      return;
    CharUnits own = variable->getType()->isIncompleteArrayType() ? CharUnits::fromQuantity(16)
                                                                 : context.getDeclAlign(variable);
    if (own >= context.getTypeAlignInChars(target))
      cast->setSubExpr(UnaryOperator::Create(context, operand, UO_Plus, operand->getType(),
                                             VK_PRValue, OK_Ordinary, operand->getBeginLoc(), false,
                                             {}));
  }

  void visit(Decl *decl) override {
    if (isWanted)
      forEachStatement(decl->getBody(),
                       [&](Stmt *statement) { trust(decl->getASTContext(), statement); });
  }

public:
  explicit VectorCasts(CompilerInstance &compiler)
      : isWanted(isCudaSource(compiler) && compilesForGpu(compiler.getASTContext())) {}
};

const FrontendPluginRegistry::Add<Before<VectorCasts>> registered("ompwarp-vector-casts", "");

} // namespace
} // namespace ompwarp
