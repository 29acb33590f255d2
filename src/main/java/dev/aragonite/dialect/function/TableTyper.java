package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.catalog.FunctionRegistry;
import dev.aragonite.catalog.TableFunctions;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.TypeSpec;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** Types calls by a dialect's table and conversions, and asks the host about the rest. */
public final class TableTyper implements TypeChecker {
  /** Begins the name of a call that a {@code try} of another row made, so that it stays safe. */
  static final String SAFE = "try ";

  private final FunctionTable table;
  private final TypeChecker host;
  private final Types types;
  private final boolean ownMeanings;
  private final Conversions conversions;

  /** Without its own meanings, the table only adds the functions that the host lacks. */
  TableTyper(FunctionTable table, TypeChecker host, Types types, boolean ownMeanings) {
    this.table = table;
    this.host = host;
    this.types = types;
    this.ownMeanings = ownMeanings;
    this.conversions = table.conversions(this);
  }

  public TypeChecker host() {
    return host;
  }

  public Types types() {
    return types;
  }

  boolean hasOwnMeanings() {
    return ownMeanings;
  }

  Conversions conversions() {
    return conversions;
  }

  static String nameOf(UnresolvedFunction call) {
    return writtenName(call).toLowerCase(Locale.ROOT);
  }

  private static String writtenName(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    String name =
        operator != null ? operator.getName() : call.name().size() == 1 ? call.name().get(0) : "";
    return operator != null && name.startsWith(SAFE) ? name.substring(SAFE.length()) : name;
  }

  /** The rows that the call may mean; none if it is the host's. */
  List<Overload> overloads(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    boolean ours;
    if (operator == null) {
      ours = ownMeanings || !host.functions().exists(call);
    } else if (operator instanceof RoutineOperator || operator instanceof RoutineAggregate) {
      ours = true;
    } else {
      // These were chosen before, by a row or a rule, and are only being typed again.
      ours =
          ownMeanings
              && !operator.isAggregator()
              && !(operator instanceof SqlUserDefinedFunction)
              && !(operator instanceof SqlFunction function
                  && function.getFunctionType() == SqlFunctionCategory.MATCH_RECOGNIZE);
    }
    return ours ? table.overloads(writtenName(call)) : List.of();
  }

  @Override
  public Expression resolveCall(UnresolvedFunction call, boolean emptyGroup) {
    SqlOperator operator = call.operator();
    boolean casts =
        ownMeanings
            && operator != null
            && call.children().size() == 2
            && (operator.getKind() == SqlKind.CAST || operator.getKind() == SqlKind.SAFE_CAST);
    List<Overload> rows = casts ? List.of() : overloads(call);
    if (ErrorExpression.isAmong(call.children())) {
      return host.resolveCall(call, emptyGroup);
    } else if (rows.isEmpty() && !casts) {
      Expression typed = host.resolveCall(call, emptyGroup);
      return operator == null
              && conversions.lacks(nameOf(call))
              && !isUsers(typed)
              && !(typed instanceof ErrorExpression)
          ? new ErrorExpression(
              call.origin(), ErrorClass.FUNCTION_NOT_FOUND.at(call.origin(), nameOf(call)))
          : typed;
    }
    try {
      return casts
          ? cast(call, requireNonNull(operator))
          : resolve(
              call, rows, emptyGroup, operator != null && operator.getName().startsWith(SAFE));
    } catch (AnalysisException e) {
      return new ErrorExpression(call.origin(), e.diagnostics().get(0));
    }
  }

  private Expression cast(UnresolvedFunction call, SqlOperator operator) {
    Expression value = call.children().get(0);
    if (call.children().get(1) instanceof TypeSpec target) {
      return conversions.cast(call.origin(), value, target.dataType(), target.mode());
    }
    RelDataType type = typeOf(call.children().get(1));
    return conversions.cast(
        call.origin(),
        value,
        type,
        operator.getKind() == SqlKind.CAST ? Cast.Mode.EXPLICIT : Cast.Mode.SAFE);
  }

  /** The host reads a type as it is written. */
  RelDataType typeOf(Expression written) {
    Expression nothing = Literal.nullOf(Kind.NULL.type(types), types);
    return byHost(
            UnresolvedFunction.of(written.origin(), SqlStdOperatorTable.CAST, nothing, written),
            true)
        .dataType();
  }

  /** The host's typing of a call; what it refuses is thrown. */
  public Expression byHost(UnresolvedFunction call, boolean emptyGroup) {
    Expression typed = host.resolveCall(call, emptyGroup);
    if (typed instanceof ErrorExpression error) {
      throw requireNonNull(error.diagnostic()).toException();
    }
    return typed;
  }

  boolean aggregates(String name) {
    return table.overloads(name).get(0).section().aggregates();
  }

  Expression resolve(UnresolvedFunction call, boolean emptyGroup, boolean safe) {
    return resolve(call, table.overloads(writtenName(call)), emptyGroup, safe);
  }

  private Expression resolve(
      UnresolvedFunction call, List<Overload> rows, boolean emptyGroup, boolean safe) {
    if (!rows.get(0).section().aggregates() && !isPlain(call)) {
      throw notAnAggregate(call).toException();
    }
    List<Expression> written = CallClause.argumentsOf(call);
    List<Expression> operands = Nodes.map(written, this::asOperand);
    boolean hostsOperator =
        call.operator() != null
            && !(call.operator() instanceof RoutineOperator)
            && !call.operator().isAggregator();
    for (int i = 0; hostsOperator && i < operands.size(); i++) {
      if (!conversions.knows(operands.get(i).dataType())) {
        return byHost(call, emptyGroup);
      }
    }
    Match best = table.choices().best(rows, operands, this);
    Expression users = best == null || best.cost() > 1 ? usersOverload(call, emptyGroup) : null;
    if (users != null) {
      return users;
    } else if (best != null) {
      List<Expression> arranged = requireNonNull(Match.arranged(best.row(), operands, types));
      try {
        return new CallSite(this, call, best, arranged, emptyGroup, safe || best.row().safe())
            .typed();
      } catch (AnalysisException refusal) {
        return Optional.ofNullable(usersOverload(call, emptyGroup)).orElseThrow(() -> refusal);
      }
    } else if (hostsOperator && written.stream().anyMatch(SyntaxOperand.class::isInstance)) {
      return byHost(call, emptyGroup);
    }
    throw mismatch(call).toException();
  }

  private @Nullable Expression usersOverload(UnresolvedFunction call, boolean emptyGroup) {
    if (!conversions.isOverloadedByUsers()
        || call.operator() != null
        || !host.functions().exists(call)) {
      return null;
    }
    Expression typed = host.resolveCall(call, emptyGroup);
    return isUsers(typed) ? typed : null;
  }

  private static boolean isUsers(Expression call) {
    SqlOperator operator =
        call instanceof AggregateCall aggregate
            ? aggregate.function()
            : call instanceof OperatorCall found ? found.operator() : null;
    return operator instanceof SqlUserDefinedFunction
        || operator instanceof SqlUserDefinedAggFunction;
  }

  /** A unit or a keyword, as in EXTRACT and TRIM, is a string to the table. */
  private Expression asOperand(Expression operand) {
    return operand instanceof SyntaxOperand syntax
        ? Literal.of(syntax.words().toString().replace("`", ""), types)
        : operand instanceof Literal constant ? conversions.operand(constant) : operand;
  }

  static Diagnostic mismatch(UnresolvedFunction call) {
    return Builtins.mismatch(
        call.origin(),
        CharMatcher.is('$').trimLeadingFrom(String.join(".", call.name())),
        CallClause.argumentsOf(call));
  }

  static boolean isPlain(UnresolvedFunction call) {
    return (call.modifiers() == CallModifiers.NONE || call.modifiers().equals(CallModifiers.NONE))
        && CallClause.argumentsOf(call).size() == call.children().size();
  }

  static Diagnostic notAnAggregate(UnresolvedFunction call) {
    return ErrorClass.INVALID_CALL.at(call.origin(), nameOf(call), "is not an aggregate function");
  }

  @Override
  public Expression resolveLambdaVariables(UnresolvedFunction call) {
    return overloads(call).isEmpty()
        ? host.resolveLambdaVariables(call)
        : new ErrorExpression(call.origin(), mismatch(call));
  }

  @Override
  public Expression coerce(Expression value, RelDataType type) {
    return ownMeanings && !Types.isError(value.dataType()) && !Types.isError(type)
        ? conversions.cast(value.origin(), value, type, Cast.Mode.IMPLICIT)
        : host.coerce(value, type);
  }

  @Override
  public Expression convert(Expression value, RelDataType type) {
    return host.convert(ownMeanings ? coerce(value, type) : value, type);
  }

  @Override
  public @Nullable RelDataType commonType(List<RelDataType> candidates) {
    return ownMeanings && !candidates.isEmpty() && candidates.stream().noneMatch(Types::isError)
        ? conversions.common(candidates, types)
        : host.commonType(candidates);
  }

  /** The host compares exact numbers in a type that keeps all their digits. */
  @Override
  public @Nullable RelDataType comparisonType(RelDataType left, RelDataType right) {
    return ownMeanings && !(Kind.of(left).isExact() && Kind.of(right).isExact())
        ? commonType(List.of(left, right))
        : host.comparisonType(left, right);
  }

  @Override
  public FunctionRegistry functions() {
    return new TableRegistry(this, table, host.functions());
  }

  @Override
  public TypeChecker forViewIn(List<String> schemaPath) {
    return new TableTyper(table, host.forViewIn(schemaPath), types, ownMeanings);
  }

  @Override
  public boolean canAssign(RelDataType target, RelDataType source) {
    return (ownMeanings && !Types.isError(target) && !Types.isError(source))
        ? conversions.canAssign(target, source, host)
        : host.canAssign(target, source);
  }

  @Override
  public TableFunctions tableFunctions() {
    return host.tableFunctions();
  }

  @Override
  public boolean takesRolledUp(
      AggregateCall call, @Nullable SqlOperator around, Table rolledUp, String column) {
    return host.takesRolledUp(call, around, rolledUp, column);
  }

  @Override
  public Implementation implementation() {
    return host.implementation();
  }

  @Override
  public Expression resolveLiteral(UnresolvedLiteral literal) {
    Expression own = ownMeanings ? conversions.read(literal) : null;
    return own != null ? own : host.resolveLiteral(literal);
  }

  /**
   * A cast that a static method computes, which takes an {@link Invocation} and the value; without
   * an owner it is only checked.
   */
  public Cast castBy(
      @Nullable Class<?> owner,
      String method,
      Origin origin,
      Expression value,
      RelDataType type,
      Cast.Mode mode) {
    boolean safe = mode == Cast.Mode.SAFE;
    RelDataType result = types.withNullability(type, safe || value.nullable() || type.isNullable());
    String routine =
        owner == null
            ? null
            : Routine.describe(owner, method, safe, result, List.of(value), position -> false);
    return new Cast(
        origin,
        value,
        result,
        mode,
        new RoutineOperator(
            owner == null ? "a cast to " + type : safe ? "try_cast" : "cast",
            routine,
            result,
            Overload.Section.SCALAR));
  }
}
