package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.catalog.TableFunctions;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Comparison;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.PrimitiveParameters;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.TypeSpec;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.fun.SqlCastFunction;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Types calls. Those that take any number of operands are typed here and in the classes beside this
 * one, in time linear in their size; the host's operators decide the rest.
 */
final class CallTyper implements TypeChecker {
  private final CalciteTyping typing;
  private final Coercion coercion;
  private final Signatures signatures;
  private final ConditionTyper conditions;
  private final BranchTyper branches;
  private final AggregateTyper aggregates;
  private @Nullable TaggedLiterals literals;

  CallTyper(CalciteTyping typing) {
    this.typing = typing;
    this.coercion = new Coercion(typing);
    this.signatures = new Signatures(typing);
    this.conditions = new ConditionTyper(typing, this);
    this.branches = new BranchTyper(typing, this);
    this.aggregates = new AggregateTyper(typing, this);
  }

  Coercion coercion() {
    return coercion;
  }

  Signatures signatures() {
    return signatures;
  }

  ConditionTyper conditions() {
    return conditions;
  }

  @Override
  public Expression coerce(Expression value, RelDataType type) {
    return coercion.coerce(value, type);
  }

  @Override
  public Expression convert(Expression value, RelDataType type) {
    return coercion.convert(value, type);
  }

  @Override
  public @Nullable RelDataType commonType(List<RelDataType> types) {
    return coercion.commonType(types);
  }

  @Override
  public @Nullable RelDataType comparisonType(RelDataType left, RelDataType right) {
    return coercion.comparisonType(left, right);
  }

  @Override
  public boolean canAssign(RelDataType target, RelDataType source) {
    return coercion.canAssign(target, source);
  }

  @Override
  public TableFunctions tableFunctions() {
    return new TableFunctionTyper(typing);
  }

  @Override
  public boolean takesRolledUp(
      AggregateCall call, @Nullable SqlOperator around, Table table, String column) {
    return aggregates.takesRolledUp(call, around, table, column);
  }

  @Override
  public FunctionRegistry functions() {
    return typing.functions();
  }

  @Override
  public TypeChecker forViewIn(List<String> schemaPath) {
    return typing.forViewIn(schemaPath).typeChecker();
  }

  @Override
  public Implementation implementation() {
    return typing.scope();
  }

  @Override
  public Expression resolveLiteral(UnresolvedLiteral literal) {
    if (literals == null) {
      literals = new TaggedLiterals(typing.catalog(), typing.types());
    }
    return literals.resolve(literal);
  }

  @Override
  public Expression resolveCall(UnresolvedFunction call, boolean emptyGroup) {
    if (ErrorExpression.isAmong(call.children())) {
      return ErrorExpression.following(call);
    }
    try {
      if (!typing.registry().exists(call)) {
        throw typing.registry().notFound(call).toException();
      }
      return typing.registry().isAggregate(call) ? aggregates.type(call, emptyGroup) : scalar(call);
    } catch (AnalysisException e) {
      return new ErrorExpression(call.origin(), e.diagnostics().get(0));
    }
  }

  @Override
  public Expression resolveLambdaVariables(UnresolvedFunction call) {
    if (ErrorExpression.isAmong(call.children())) {
      return ErrorExpression.following(call);
    }
    try {
      Iterator<List<RelDataType>> types = signatures.lambdaTypes(call).iterator();
      return call.mapChildren(
          operand ->
              operand instanceof Lambda lambda ? lambda.withVariableTypes(types.next()) : operand);
    } catch (AnalysisException e) {
      return new ErrorExpression(call.origin(), e.diagnostics().get(0));
    }
  }

  /**
   * A typed call of a scalar operator.
   *
   * @throws AnalysisException if it does not take the operands
   */
  Expression call(Origin origin, SqlOperator operator, List<Expression> operands) {
    return scalar(UnresolvedFunction.of(origin, operator, operands));
  }

  private Expression scalar(UnresolvedFunction call) {
    refuseAggregateSyntax(call);
    SqlOperator operator = call.operator();
    return switch (operator == null ? SqlKind.OTHER_FUNCTION : operator.getKind()) {
      case AND, OR ->
          conditions.connective(call.origin(), requireNonNull(operator), call.children());
      case IN, NOT_IN -> conditions.inList(call, requireNonNull(operator));
      case SOME, ALL -> conditions.quantified(call, (SqlQuantifyOperator) requireNonNull(operator));
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          conditions.comparison(call, requireNonNull(operator));
      case BETWEEN, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          bySignature(conditions.runnable(call, requireNonNull(operator).getKind()));
      case CASE -> branches.caseWhen(call);
      case COALESCE -> branches.coalesce(call);
      case OTHER ->
          operator == SwitchOperator.INSTANCE ? branches.switchOn(call) : bySignature(call);
      case ROW -> row(call);
      case ARRAY_VALUE_CONSTRUCTOR ->
          holdsArraysAlike(call) ? arrayOfArrays(call) : bySignature(call);
      case ITEM -> bySignature(withVariantKey(call));
      case JSON_TYPE ->
          operator == SqlStdOperatorTable.JSON_TYPE_OPERATOR
              ? JsonValues.mark(call.children().get(0), typing)
              : bySignature(call);
      case CAST ->
          Util.last(call.children()) instanceof TypeSpec target
              ? cast(call, target)
              : bySignature(call);
      default -> operator == null && isCoalesce(call) ? branches.coalesce(call) : bySignature(call);
    };
  }

  private boolean isCoalesce(UnresolvedFunction call) {
    List<SqlOperator> overloads = typing.registry().overloads(call).operators();
    return !overloads.isEmpty()
        && overloads.get(0) == SqlStdOperatorTable.COALESCE
        && !call.children().isEmpty();
  }

  private static void refuseAggregateSyntax(UnresolvedFunction call) {
    CallModifiers modifiers = call.modifiers();
    List<Expression> operands = call.children();
    String clause = null;
    if (modifiers.windowed()) {
      clause = "OVER";
    } else if (modifiers.distinct()) {
      clause = "DISTINCT";
    } else if (modifiers.ignoreNulls() != null) {
      clause = "IGNORE NULLS or RESPECT NULLS";
    } else if (!operands.isEmpty()
        && operands.get(operands.size() - 1) instanceof CallClause last) {
      clause = last.role().name().replace('_', ' ');
    }
    if (clause != null) {
      throw invalid(call, "is not an aggregate function, so it cannot have " + clause);
    }
  }

  static AnalysisException invalid(UnresolvedFunction call, String complaint) {
    return ErrorClass.INVALID_CALL
        .at(call.origin(), String.join(".", call.name()), complaint)
        .toException();
  }

  /** Types the call as its operator says. */
  Expression bySignature(UnresolvedFunction call) {
    Origin origin = call.origin();
    Signatures.Match match =
        signatures.match(call, Nodes.map(call.children(), Operands::asNullLiteral), true);
    Signature signature = match.signature();
    SqlOperator operator = signature.operator();
    RelDataType type = signature.type();
    List<Expression> operands = signature.operands(match.written(), origin, this);
    SqlKind kind = operator.getKind();
    if (Comparison.isComparison(kind) && operands.size() == 2) {
      return new Comparison(origin, operator, operands, type, signature);
    } else if ((kind == SqlKind.CAST || kind == SqlKind.SAFE_CAST) && operands.size() == 2) {
      Cast.Mode mode = kind == SqlKind.CAST ? Cast.Mode.EXPLICIT : Cast.Mode.SAFE;
      return cast(origin, operands.get(0), type, mode);
    } else if (operator instanceof SqlTableFunction) {
      throw invalid(call, "is a table function, so it belongs in FROM, inside TABLE(...)");
    } else if (call.contains(NodeKind.LAMBDA)) {
      refuseCaptures(call);
    }
    if (type.getSqlTypeName() == SqlTypeName.NULL) {
      // Calcite generates no code for such a call.
      return new Literal(origin, null, type);
    }
    List<Expression> converted = Operands.converted(call, operator, operands, typing);
    if (converted != operands) {
      return bySignature(UnresolvedFunction.of(origin, operator, converted));
    }
    // Calcite types LPAD and RPAD as NOT NULL, whatever their operands.
    boolean pads = operator == SqlLibraryOperators.LPAD || operator == SqlLibraryOperators.RPAD;
    if ((pads && operands.stream().anyMatch(Expression::nullable))
        || !PrimitiveParameters.endangered(operator, operands).isEmpty()) {
      type = typing.types().withNullability(type, true);
    }
    Call typed =
        new Call(
            origin, operator, JsonValues.markNested(operator, operands, typing), type, signature);
    typing.convertlets().check(typed, signature);
    return typed;
  }

  /** Calcite compiles a lambda apart from the row, and its rules do not look inside one. */
  private static void refuseCaptures(UnresolvedFunction call) {
    long rowKinds =
        NodeKind.mask(
            NodeKind.ATTRIBUTE,
            NodeKind.OUTER_REFERENCE,
            NodeKind.SUBQUERY,
            NodeKind.AGGREGATE_CALL);
    for (Expression operand : call.children()) {
      if (operand instanceof Lambda lambda
          && (lambda.containsAny(rowKinds) || usesOuterVariable(lambda))) {
        throw invalid(call, "takes a lambda that uses nothing but its own variables");
      }
    }
  }

  private static boolean usesOuterVariable(Lambda lambda) {
    int first = lambda.variables().isEmpty() ? 0 : lambda.variables().get(0).level();
    return lambda
        .find(node -> node instanceof LambdaVariable use && use.level() < first)
        .isPresent();
  }

  private Expression cast(UnresolvedFunction call, TypeSpec target) {
    Expression value = call.children().get(0);
    RelDataType source = value.dataType();
    if (target.mode() == Cast.Mode.IMPLICIT) {
      return coercion.coerce(value, target.dataType());
    } else if (!ShimOperands.isUntypedParameter(value)
        && !coercion.canCast(target.dataType(), source)) {
      String message =
          "Cast function cannot convert value of type " + source + " to type " + target.dataType();
      throw ErrorClass.INVALID_CAST.at(call.origin(), message).toException();
    }
    RelDataType type =
        SqlCastFunction.deriveType(
            typing.types().factory(), source, target.dataType(), target.mode() == Cast.Mode.SAFE);
    return cast(call.origin(), value, type, target.mode());
  }

  private Expression cast(Origin origin, Expression value, RelDataType type, Cast.Mode mode) {
    if (value instanceof Literal literal && literal.value() == null) {
      return new Literal(origin, null, typing.types().withNullability(type, true));
    } else if (ShimOperands.isUntypedParameter(value)
        || (value instanceof Parameter && value.dataType().equals(type))) {
      Expression parameter = coercion.convert(value, type);
      // The cast stays to say that the text is meant to be cut to the type's length.
      return mode != Cast.Mode.IMPLICIT && SqlTypeUtil.isCharacter(type)
          ? new Cast(origin, parameter, parameter.dataType(), mode, typing.scope())
          : parameter;
    }
    Expression typed = value.contains(NodeKind.UNTYPED_PARAMETER) ? coerce(value, type) : value;
    try {
      return new Cast(
          origin, ValueText.readIfNeeded(typed, type, typing), type, mode, typing.scope());
    } catch (AnalysisException e) {
      if (mode != Cast.Mode.SAFE
          || e.diagnostics().get(0).errorClass() != ErrorClass.INVALID_LITERAL) {
        throw e;
      }
      return new Literal(origin, null, type);
    }
  }

  /** A key of another type would equal none of a map's VARIANT keys. */
  private UnresolvedFunction withVariantKey(UnresolvedFunction item) {
    RelDataType keys = item.children().get(0).dataType().getKeyType();
    return keys == null || keys.getSqlTypeName() != SqlTypeName.VARIANT
        ? item
        : (UnresolvedFunction)
            item.withNewChildren(
                List.of(item.children().get(0), coerce(item.children().get(1), keys)));
  }

  private static boolean holdsArraysAlike(UnresolvedFunction call) {
    List<RelDataType> types =
        call.children().stream().map(Expression::dataType).distinct().toList();
    return types.size() == 1 && SqlTypeUtil.isArray(types.get(0));
  }

  /** Calcite's search for a common type doubles with each level of arrays, even for one type. */
  private Expression arrayOfArrays(UnresolvedFunction call) {
    RelDataType type =
        typing.types().factory().createArrayType(call.children().get(0).dataType(), -1);
    return new Call(
        call.origin(),
        SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR,
        call.children(),
        type,
        typing.scope());
  }

  /** A row's parameters are left for whatever takes the row to type. */
  private Expression row(UnresolvedFunction call) {
    List<RelDataType> fields = call.children().stream().map(Expression::dataType).toList();
    RelDataType type = SqlStdOperatorTable.ROW.inferReturnType(typing.types().factory(), fields);
    return new Call(call.origin(), SqlStdOperatorTable.ROW, call.children(), type, typing.scope());
  }
}
