package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.Nodes;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** A call whose row has been chosen. A method that a row names with {@code @} types it by this. */
public final class CallSite {
  private final TableTyper typer;
  private final UnresolvedFunction call;
  private final Match match;
  private final List<Expression> written;
  private final boolean emptyGroup;
  private final boolean safe;
  private @Nullable List<Expression> converted;

  CallSite(
      TableTyper typer,
      UnresolvedFunction call,
      Match match,
      List<Expression> written,
      boolean emptyGroup,
      boolean safe) {
    this.typer = typer;
    this.call = call;
    this.match = match;
    this.written = written;
    this.emptyGroup = emptyGroup;
    this.safe = safe;
  }

  Expression typed() {
    Overload row = match.row();
    for (int i = 0; i < written().size() && !(call.operator() instanceof RoutineAggregate); i++) {
      if (row.parameter(i).constant() && !written().get(i).foldable()) {
        throw invalid("takes a constant as argument " + (i + 1));
      }
    }
    if (row.body() instanceof Template.Typing typing) {
      return (Expression) requireNonNull(Routine.invoke(typing.method(), null, this));
    } else if (row.body() instanceof Template.Implemented method) {
      return run(method.owner(), method.name(), resultType(), operands());
    }
    return row.body() == null ? run(null, "", resultType(), operands()) : expand(row.body()).get(0);
  }

  /** The row's result, in which {@code $1} is the type of the first operand. */
  public RelDataType resultType() {
    return instantiate(requireNonNull(match.row().result()));
  }

  private RelDataType instantiate(TypePattern pattern) {
    if (pattern.kind() != null && pattern.parts().isEmpty()) {
      return requireNonNull(pattern.instantiate(Map.of(), types()));
    }
    Map<String, RelDataType> variables = new HashMap<>(match.variables());
    if (!operands().isEmpty()) {
      variables.put("$1", operands().get(0).dataType());
    }
    // A string that a function makes has no fixed length.
    variables.replaceAll(
        (name, type) ->
            Kind.of(type) == Kind.STRING || Kind.of(type) == Kind.BINARY
                ? types().withNullability(Kind.of(type).type(types()), type.isNullable())
                : type);
    return requireNonNull(pattern.instantiate(variables, types()));
  }

  private List<Expression> expand(Template template) {
    if (template instanceof Template.Converted cast) {
      Expression value = expand(cast.value()).get(0);
      RelDataType type = instantiate(cast.type());
      if (!NestedTypes.isHeldAs(value.dataType(), type)
          && typer.conversions().cost(value, type) == Conversions.Cost.IMPOSSIBLE) {
        throw mismatch();
      }
      return List.of(cast(value, type));
    } else if (template instanceof Template.Applied applied) {
      List<Expression> operands = new ArrayList<>();
      for (Template operand : applied.operands()) {
        operands.addAll(expand(operand));
      }
      return List.of(
          applied.operator() == null
              ? call(applied.name(), operands)
              : host(applied.operator(), operands));
    }
    return leaf(template, operands(), types());
  }

  static List<Expression> leaf(Template template, List<Expression> operands, Types types) {
    if (template instanceof Template.Operand operand) {
      return operand.position() < 0 ? operands : List.of(operands.get(operand.position()));
    }
    Object value = ((Template.Constant) template).value();
    return List.of(
        value instanceof String text
            ? Literal.of(text, types)
            : value instanceof Integer number
                ? Literal.of(number, types)
                : value instanceof Boolean truth
                    ? Literal.of(truth, types)
                    : Literal.nullOf(Kind.NULL.type(types), types));
  }

  public UnresolvedFunction call() {
    return call;
  }

  /** A call of another of the table's functions. An aggregate gets this call's clauses. */
  public Expression call(String name, List<Expression> operands) {
    UnresolvedFunction plain =
        new UnresolvedFunction(call.origin(), List.of(name), null, operands, CallModifiers.NONE);
    return typer.resolve(
        typer.aggregates(name) ? withClauses(List.of(name), null, operands) : plain,
        emptyGroup,
        safe);
  }

  /** A call of one of Calcite's operators. An aggregate gets this call's clauses. */
  public Expression host(SqlOperator operator, List<Expression> operands) {
    return typer.byHost(
        operator.isAggregator()
            ? withClauses(null, operator, operands)
            : UnresolvedFunction.of(call.origin(), operator, operands),
        emptyGroup);
  }

  private UnresolvedFunction withClauses(
      @Nullable List<String> name, @Nullable SqlOperator operator, List<Expression> operands) {
    return new UnresolvedFunction(
        call.origin(), name, operator, Nodes.concat(operands, clauses()), call.modifiers());
  }

  /** FILTER, WITHIN GROUP and the like. */
  public List<Expression> clauses() {
    return call.children().subList(CallClause.argumentsOf(call).size(), call.children().size());
  }

  /** This site as if the call had been written with other modifiers and clauses. */
  public CallSite with(CallModifiers modifiers, List<Expression> clauses) {
    return new CallSite(
        typer,
        new UnresolvedFunction(
            call.origin(),
            call.name(),
            null,
            Nodes.concat(CallClause.argumentsOf(call), clauses),
            modifiers),
        match,
        written,
        emptyGroup,
        safe);
  }

  /**
   * A call that a method computes, or that is only checked if there is no owner. It is typed again
   * by its name when its operands change, so they must be such as the row takes.
   */
  public Expression run(
      @Nullable Class<?> owner, String method, RelDataType type, List<Expression> operands) {
    return run(owner, method, type, operands, false);
  }

  /** As {@link #run}, for a method that may give NULL for any operands. */
  public Expression runNullable(
      Class<?> owner, String method, RelDataType type, List<Expression> operands) {
    return run(owner, method, type, operands, true);
  }

  private Expression run(
      @Nullable Class<?> owner,
      String method,
      RelDataType type,
      List<Expression> operands,
      boolean givesNull) {
    Overload row = match.row();
    boolean nullable =
        givesNull
            || safe
            || row.section().aggregates()
            || (row.result() != null && row.result().nullable())
            || (!row.neverNull() && Nodes.any(operands, Expression::nullable));
    RelDataType result = types().withNullability(type, nullable || Kind.of(type) == Kind.NULL);
    String routine =
        owner == null
            ? null
            : Routine.describe(
                owner,
                method,
                safe,
                result,
                operands,
                position -> row.parameter(position).takesNull());
    if (row.section().aggregates()) {
      return aggregate(new RoutineAggregate(operatorName(), routine, result), operands, result);
    }
    RoutineOperator operator = new RoutineOperator(operatorName(), routine, result, row.section());
    return new Call(call.origin(), operator, operands, result, operator);
  }

  private Expression aggregate(
      RoutineAggregate function, List<Expression> arguments, RelDataType type) {
    CallModifiers modifiers = call.modifiers();
    if (match.row().section() == Overload.Section.WINDOW && !modifiers.windowed()) {
      throw invalid("needs an OVER clause");
    } else if (modifiers.ignoreNulls() != null) {
      throw invalid("cannot have IGNORE NULLS or RESPECT NULLS");
    }
    List<Expression> operands = new ArrayList<>(arguments);
    for (Expression clause : clauses()) {
      CallClause.Role role = ((CallClause) clause).role();
      if (role != CallClause.Role.FILTER) {
        if (modifiers.windowed()) {
          throw invalid("cannot have both OVER and " + role.name().replace('_', ' '));
        }
        operands.add(clause);
        continue;
      }
      Expression passes = host(SqlStdOperatorTable.IS_TRUE, clause.children());
      if (!modifiers.windowed()) {
        operands.add(new CallClause(role, passes));
      } else {
        int strict =
            IntStream.range(0, arguments.size())
                .filter(i -> !match.row().parameter(i).takesNull())
                .findFirst()
                .orElseThrow(() -> invalid("cannot have both OVER and FILTER"));
        // Calcite's windows have no filter, but a row with a NULL is skipped.
        Expression value = operands.get(strict);
        operands.set(
            strict,
            host(
                SqlStdOperatorTable.CASE,
                List.of(passes, value, Literal.nullOf(value.dataType(), types()))));
      }
    }
    return new AggregateCall(call.origin(), function, operands, modifiers, type);
  }

  private String operatorName() {
    return safe && !match.row().safe() ? TableTyper.SAFE + name() : name();
  }

  /** The name in lower case. */
  public String name() {
    return TableTyper.nameOf(call);
  }

  public Types types() {
    return typer.types();
  }

  /** Whether a bad value is to give NULL in place of an error. */
  public boolean isSafe() {
    return safe;
  }

  /** The operands before they are converted, with the defaults of those left out. */
  public List<Expression> written() {
    return written;
  }

  /** The operands in the types that the row asks for. */
  public List<Expression> operands() {
    if (converted == null) {
      converted = new ArrayList<>(written().size());
      for (Expression operand : written()) {
        converted.add(cast(operand, match.targets().get(converted.size())));
      }
    }
    return converted;
  }

  /** The kind that {@link #operands} would give an operand. */
  public Kind kindOfOperand(int position) {
    return Kind.of(match.targets().get(position));
  }

  /** The value of an operand that the row marks {@code const}. */
  public @Nullable Object constant(int position) {
    try {
      return operands().get(position).eval(InputRow.EMPTY);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw invalid("has a bad argument " + (position + 1) + ": " + e.getMessage());
    }
  }

  public Expression cast(Expression value, RelDataType type) {
    return value.dataType() == type
        ? value
        : typer.conversions().cast(value.origin(), value, type, Cast.Mode.IMPLICIT);
  }

  public Expression explicitCast(Expression value, RelDataType type) {
    return typer
        .conversions()
        .cast(call.origin(), value, type, safe ? Cast.Mode.SAFE : Cast.Mode.EXPLICIT);
  }

  /** A value that the host has typed as plain ANY, as the opaque type that it has. */
  public Expression retyped(Expression value, RelDataType type) {
    return typer.host().coerce(value, type);
  }

  /** The common type of the values; the call is refused if they have none. */
  public RelDataType commonType(List<Expression> values) {
    RelDataType common =
        typer.conversions().common(Lists.transform(values, Expression::dataType), types());
    if (common == null) {
      throw mismatch();
    }
    return common;
  }

  public RelDataType type(SyntaxOperand written) {
    return typer.typeOf(written);
  }

  /** The operands of a CASE, with its results changed together. */
  public static List<Expression> withResults(
      List<Expression> operands, UnaryOperator<List<Expression>> change) {
    int last = operands.size() - 1;
    List<Expression> results = new ArrayList<>();
    for (int i = 0; i <= last / 2; i++) {
      results.add(operands.get(Math.min(2 * i + 1, last)));
    }
    List<Expression> changed = new ArrayList<>(operands);
    results = change.apply(results);
    for (int i = 0; i < results.size(); i++) {
      changed.set(Math.min(2 * i + 1, last), results.get(i));
    }
    return changed;
  }

  public static boolean lacksBackslash(Literal pattern) {
    return !(pattern.value() instanceof NlsString text) || text.getValue().indexOf('\\') < 0;
  }

  public AnalysisException mismatch() {
    return TableTyper.mismatch(call).toException();
  }

  public AnalysisException invalid(String complaint) {
    return ErrorClass.INVALID_CALL.at(call.origin(), name(), complaint).toException();
  }
}
