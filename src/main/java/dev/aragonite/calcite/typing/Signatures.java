package dev.aragonite.calcite.typing;

import dev.aragonite.calcite.compat.CalciteConstants;
import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ExplicitReturnTypeInference;
import org.apache.calcite.sql.type.FamilyOperandTypeChecker;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Derives the signature of a call on the shim, or recalls it. */
final class Signatures {
  /** The memo's answer for operands whose values the operator reads. */
  private static final Object READS_VALUES = new Object();

  /** A signature, and the expressions that its recipes refer to. */
  record Match(Signature signature, List<Expression> written) {}

  private final CalciteTyping typing;

  Signatures(CalciteTyping typing) {
    this.typing = typing;
  }

  /**
   * Types a call over its arguments.
   *
   * @throws AnalysisException if the operator refuses them
   */
  Match match(UnresolvedFunction call, List<Expression> arguments, boolean emptyGroup) {
    return call.contains(NodeKind.UNTYPED_PARAMETER)
            && arguments.stream().anyMatch(ShimOperands::isUntypedParameter)
        ? withParameters(call, arguments, emptyGroup)
        : asWritten(call, arguments, emptyGroup);
  }

  /** Parameters are text of any length if they flow into text, or if nothing else types them. */
  private Match withParameters(
      UnresolvedFunction call, List<Expression> arguments, boolean emptyGroup) {
    RelDataType text = typing.types().of(SqlTypeName.VARCHAR);
    List<Expression> overText =
        Nodes.map(
            arguments,
            each ->
                ShimOperands.isUntypedParameter(each) ? typing.typer().coerce(each, text) : each);
    Match inferred;
    try {
      inferred = asWritten(call, arguments, emptyGroup);
    } catch (AnalysisException refusal) {
      try {
        Match guess = asWritten(call, overText, emptyGroup);
        if (refusal.diagnostics().get(0).errorClass() == ErrorClass.UNTYPED_PARAMETER
            && !guess.signature().operator().getKind().belongsTo(SqlKind.COMPARISON)
            && guess.signature().operator().getKind() != SqlKind.BETWEEN
            && typedOperands(guess, call).stream()
                .allMatch(
                    each ->
                        each instanceof Parameter
                            || !each.contains(NodeKind.PARAMETER)
                            || arguments.contains(each))) {
          return guess;
        }
      } catch (AnalysisException e) {
        refusal.addSuppressed(e);
      }
      throw refusal;
    }
    boolean flowsIntoText =
        SqlTypeUtil.isCharacter(inferred.signature().type())
            && typedOperands(inferred, call).stream()
                .filter(each -> each.contains(NodeKind.PARAMETER))
                .allMatch(each -> SqlTypeUtil.isCharacter(each.dataType()));
    return flowsIntoText ? asWritten(call, overText, emptyGroup) : inferred;
  }

  private List<Expression> typedOperands(Match match, UnresolvedFunction call) {
    return match.signature().operands(match.written(), call.origin(), typing.typer());
  }

  private Match asWritten(UnresolvedFunction call, List<Expression> arguments, boolean emptyGroup) {
    // A percentile's type comes from its WITHIN GROUP key, which is not among the arguments.
    boolean ordered =
        arguments.size() < call.children().size()
            && !CallClause.operandsOf(call, CallClause.Role.WITHIN_GROUP).isEmpty();
    Overloads overloads = ordered ? null : typing.registry().memoOverloads(call);
    MemoKey key =
        overloads == null
            ? null
            : MemoKey.ofCall(call.operator(), overloads, arguments, emptyGroup);
    Object known = key == null ? READS_VALUES : typing.scope().recall(key);
    if (known instanceof Signature signature) {
      return new Match(signature, arguments);
    }
    if (arguments.size() > 1
        && (call.operator() == null || call.operator().getKind() != SqlKind.ITEM)) {
      arguments.forEach(argument -> DeepCollections.refuse(call.origin(), argument.dataType()));
    }
    Match exact;
    try {
      exact = derive(call, arguments, emptyGroup, ShimOperands.View.VALUES);
    } catch (RuntimeException | AssertionError e) {
      throw Refusals.of(call, e, typing.registry()).toException();
    }
    if (key == null || known != null) {
      return exact;
    }
    Signature general = generalize(call, arguments, emptyGroup, exact.signature());
    typing.scope().remember(key, general == null ? READS_VALUES : general);
    return general == null ? exact : new Match(general, arguments);
  }

  /**
   * The signature for all operands of these types and shapes, if there is one. Calcite's own
   * operators either disregard a literal's value or type the call differently without it.
   */
  private @Nullable Signature generalize(
      UnresolvedFunction call, List<Expression> arguments, boolean emptyGroup, Signature exact) {
    boolean hasConstant =
        arguments.stream()
            .anyMatch(operand -> operand instanceof Literal || ShimOperands.isCastLiteral(operand));
    if (hasConstant && !isCalcites(exact.operator())) {
      return null;
    }
    try {
      Signature general = derive(call, arguments, emptyGroup, ShimOperands.View.TYPES).signature();
      return general.agreesWith(exact) ? general : null;
    } catch (RuntimeException | AssertionError e) {
      return null;
    }
  }

  /** Whether no code of the host's takes part in typing the operator's calls. */
  private boolean isCalcites(SqlOperator operator) {
    SqlReturnTypeInference result = operator.getReturnTypeInference();
    SqlOperandTypeChecker checker = operator.getOperandTypeChecker();
    return hasCalcitesClass(typing.config().typeCoercionFactory())
        && (CalciteConstants.contains(operator)
            || (hasCalcitesClass(operator)
                && (result == null
                    || result.getClass() == ExplicitReturnTypeInference.class
                    || CalciteConstants.contains(result))
                && (checker == null
                    || checker.getClass() == FamilyOperandTypeChecker.class
                    || CalciteConstants.contains(checker))));
  }

  private static boolean hasCalcitesClass(Object part) {
    return part.getClass().getName().startsWith("org.apache.calcite.");
  }

  private Match derive(
      UnresolvedFunction call,
      List<Expression> arguments,
      boolean emptyGroup,
      ShimOperands.View view) {
    return Shim.with(
        typing,
        typing.registry().tableFor(call),
        shim -> {
          ShimOperands operands = new ShimOperands(shim, view);
          SqlCall written = write(call, arguments, operands);
          List<SqlNode> writtenOperands = new ArrayList<>(written.getOperandList());
          SqlNode rewritten = shim.rewrite(written);
          RecipeReader reader = new RecipeReader(shim, operands, typing.types());
          RelDataType type;
          SqlOperator operator;
          List<OperandRecipe> recipes;
          if (rewritten instanceof SqlBasicCall typed) {
            type = typeOf(typed, call, emptyGroup, shim);
            operator = typed.getOperator();
            recipes = reader.operandsOf(typed);
            if (!operator.isAggregator()) {
              // These would ask for the scope of a MATCH_RECOGNIZE; ResolveFunctions knows if there
              // is one.
              if (!(typed.getOperator() instanceof SqlFunction function
                  && function.getFunctionType() == SqlFunctionCategory.MATCH_RECOGNIZE)) {
                typed.validate(shim, shim.scope());
              }
            }
          } else {
            // An expansion repeats its operands, so the plan keeps the call as it was written.
            type = shim.infer(rewritten);
            operator = written.getOperator();
            recipes = writtenOperands.stream().map(reader::read).toList();
          }
          boolean readsValues = view == ShimOperands.View.VALUES;
          return new Match(
              new Signature(typing.scope(), operator, type, recipes, readsValues),
              operands.leaves());
        });
  }

  private static SqlCall write(
      UnresolvedFunction call, List<Expression> arguments, ShimOperands operands) {
    SqlOperator operator = call.operator();
    if (operator != null) {
      // Marked so, a function that takes no parentheses is not thought to have been given them.
      return operands.call(operator, arguments).withExpanded(true);
    }
    return operands.call(
        new SqlUnresolvedFunction(
            new SqlIdentifier(call.name(), SqlParserPos.ZERO),
            null,
            null,
            null,
            null,
            SqlFunctionCategory.USER_DEFINED_FUNCTION),
        arguments);
  }

  private static RelDataType typeOf(
      SqlBasicCall typed, UnresolvedFunction call, boolean emptyGroup, Shim shim) {
    SqlKind kind = typed.getKind();
    List<Expression> order = CallClause.operandsOf(call, CallClause.Role.WITHIN_GROUP);
    SqlCallBinding binding;
    if ((kind == SqlKind.PERCENTILE_CONT || kind == SqlKind.PERCENTILE_DISC) && !order.isEmpty()) {
      binding = new AggregateBinding(shim, typed, emptyGroup, order.get(0).dataType());
      typed.getOperator().checkOperandTypes(binding, true);
      return typed.getOperator().inferReturnType(binding);
    }
    RelDataType type = shim.infer(typed);
    return typed.getOperator().isAggregator()
        ? typed.getOperator().inferReturnType(new AggregateBinding(shim, typed, emptyGroup, null))
        : type;
  }

  /** The types of the variables of each lambda among the arguments, as the function gives them. */
  List<List<RelDataType>> lambdaTypes(UnresolvedFunction call) {
    try {
      return Shim.with(
          typing,
          typing.registry().tableFor(call),
          shim -> {
            ShimOperands operands = new ShimOperands(shim, ShimOperands.View.VALUES);
            SqlCall written = write(call, CallClause.argumentsOf(call), operands);
            shim.infer(shim.rewrite(written));
            return written.getOperandList().stream()
                .filter(SqlLambda.class::isInstance)
                .map(lambda -> shim.variableTypes((SqlLambda) lambda))
                .toList();
          });
    } catch (RuntimeException | AssertionError e) {
      throw Refusals.of(call, e, typing.registry()).toException();
    }
  }

  /** Tells an aggregate function what a query would: the group and the WITHIN GROUP key. */
  private static final class AggregateBinding extends EmptyGroups.Binding {
    private final @Nullable RelDataType orderType;

    AggregateBinding(Shim shim, SqlCall call, boolean emptyGroup, @Nullable RelDataType orderType) {
      super(shim, shim.scope(), call, emptyGroup);
      this.orderType = orderType;
    }

    @Override
    public RelDataType getCollationType() {
      return orderType == null ? super.getCollationType() : orderType;
    }
  }
}
