package dev.aragonite.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.postgresql.PostgresTypeSystem;
import dev.aragonite.plan.command.Action;
import dev.aragonite.tree.Origin;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.AggImplementor;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableAggFunction;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.schema.ScalarFunction;
import org.apache.calcite.schema.TableFunction;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperandCountRange;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.type.SqlOperandMetadata;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedTableFunction;
import org.apache.calcite.util.Optionality;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's operator for the declared functions of one name. It picks the overload itself, by the
 * kinds of its operands' types; a quoted constant or a NULL fits any parameter.
 *
 * @param isStrict whether PostgreSQL's conversions apply
 */
record DeclaredOperators(
    List<String> path, List<OwnFunction> overloads, RelDataTypeFactory factory, boolean isStrict)
    implements SqlOperandMetadata {
  private static final int MOST_OPERANDS = 100;
  private static final int UNFIT = 1000;
  private static final List<Predicate<RelDataType>> KINDS =
      List.of(SqlTypeUtil::isNumeric, SqlTypeUtil::isDatetime, SqlTypeUtil::isBoolean);

  /**
   * The operator. As in PostgreSQL, any function but an aggregate may be in FROM or give a value.
   * Calcite looks it up again by its name, which is therefore the full one.
   */
  SqlOperator operator(boolean isInFrom) {
    SqlIdentifier name = new SqlIdentifier(path, SqlParserPos.ZERO);
    SqlReturnTypeInference result = call -> chosen(call).value(Util.last(path), factory);
    Body body = new Body(Util.last(path), overloads, factory);
    if (overloads.get(0).declaration().gives() == Action.Yield.AGGREGATE) {
      return new SqlUserDefinedAggFunction(
          name,
          SqlKind.OTHER_FUNCTION,
          result,
          this::infer,
          this,
          body,
          false,
          false,
          Optionality.OPTIONAL);
    }
    return isInFrom
        ? new SqlUserDefinedTableFunction(
            name, SqlKind.OTHER_FUNCTION, ReturnTypes.CURSOR, this::infer, this, body) {
          @Override
          public SqlReturnTypeInference getRowTypeInference() {
            return call -> chosen(call).row(Util.last(path), factory);
          }
        }
        : new SqlUserDefinedFunction(name, SqlKind.OTHER_FUNCTION, result, this::infer, this, body);
  }

  private OwnFunction chosen(SqlOperatorBinding call) {
    return requireNonNullElse(
        call instanceof SqlCallBinding written ? pick(written) : pick(call.collectOperandTypes()),
        overloads.get(0));
  }

  private @Nullable OwnFunction pick(SqlCallBinding call) {
    // Calcite adds DEFAULT for each parameter that is left out.
    List<SqlNode> operands = call.operands();
    int count = operands.size();
    while (count > 0 && operands.get(count - 1).getKind() == SqlKind.DEFAULT) {
      count--;
    }
    return pick(
        operands.subList(0, count).stream()
            .map(operand -> SqlTypeUtil.deriveType(call, operand))
            .toList());
  }

  private @Nullable OwnFunction pick(List<RelDataType> given) {
    return overloads.stream()
        .filter(function -> function.takes(given.size()) && misfits(function, given) < UNFIT)
        .min(Comparator.comparingInt(function -> misfits(function, given)))
        .orElse(null);
  }

  /** What it costs to convert the operands; very much if one cannot be. */
  private int misfits(OwnFunction function, List<RelDataType> operands) {
    List<Action.Slot> parameters = function.declaration().parameters();
    int count = 0;
    for (int i = 0; i < Math.min(parameters.size(), operands.size()); i++) {
      RelDataType given = operands.get(i);
      RelDataType wanted = function.types().apply(parameters.get(i));
      boolean isWrong =
          isStrict
              ? !PostgresTypeSystem.mayPass(given, wanted)
              : wanted.getSqlTypeName() != SqlTypeName.ANY
                  && KINDS.stream().anyMatch(kind -> kind.test(given) && !kind.test(wanted));
      boolean narrows =
          SqlTypeUtil.isNumeric(given) && Kind.of(given).compareTo(Kind.of(wanted)) > 0;
      count +=
          isWrong
              ? UNFIT
              : Kind.of(given) == Kind.of(wanted)
                  ? 0
                  : given.getFamily() == wanted.getFamily() && !narrows ? 1 : 2;
    }
    return count;
  }

  /** A parameter of the statement takes the type that is declared for its place. */
  private void infer(SqlCallBinding call, RelDataType result, RelDataType[] inferred) {
    OwnFunction function =
        overloads.stream()
            .filter(each -> each.takes(inferred.length))
            .findFirst()
            .orElse(overloads.get(0));
    List<Action.Slot> slots = function.declaration().parameters();
    for (int i = 0; i < inferred.length && !slots.isEmpty(); i++) {
      inferred[i] = function.types().apply(slots.get(Math.min(i, slots.size() - 1)));
    }
  }

  private List<Action.Slot> longest() {
    return Collections.max(
        Lists.transform(overloads, function -> function.declaration().parameters()),
        Comparator.comparingInt(List::size));
  }

  @Override
  public List<RelDataType> paramTypes(RelDataTypeFactory types) {
    RelDataType any = types.createTypeWithNullability(types.createSqlType(SqlTypeName.ANY), true);
    return Collections.nCopies(isFixedParameters() ? longest().size() : MOST_OPERANDS, any);
  }

  @Override
  public List<String> paramNames() {
    List<Action.Slot> parameters = longest();
    return IntStream.range(0, parameters.size())
        .mapToObj(i -> requireNonNullElse(parameters.get(i).name(), "$" + (i + 1)))
        .toList();
  }

  @Override
  public boolean checkOperandTypes(SqlCallBinding call, boolean throwOnFailure) {
    boolean fits = pick(call) != null;
    if (!fits && throwOnFailure) {
      throw call.newValidationSignatureError();
    }
    return fits;
  }

  @Override
  public SqlOperandCountRange getOperandCountRange() {
    return SqlOperandCountRanges.between(0, isFixedParameters() ? longest().size() : MOST_OPERANDS);
  }

  @Override
  public boolean isOptional(int position) {
    return true;
  }

  @Override
  public boolean isFixedParameters() {
    return overloads.stream().noneMatch(function -> function.declaration().variadic());
  }

  @Override
  public String getAllowedSignatures(SqlOperator operator, String name) {
    return overloads.stream()
        .map(
            function ->
                SqlUtil.getAliasedSignature(
                    operator,
                    name,
                    function.declaration().parameters().stream().map(function.types()).toList()))
        .collect(Collectors.joining("\n"));
  }

  private record Body(String name, List<OwnFunction> overloads, RelDataTypeFactory types)
      implements ScalarFunction, TableFunction, ImplementableFunction, ImplementableAggFunction {
    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }

    @Override
    public RelDataType getReturnType(RelDataTypeFactory factory) {
      return overloads.get(0).value(name, types);
    }

    @Override
    public RelDataType getRowType(
        RelDataTypeFactory factory, List<? extends @Nullable Object> arguments) {
      return overloads.get(0).row(name, types);
    }

    @Override
    public Type getElementType(List<? extends @Nullable Object> arguments) {
      return Object[].class;
    }

    @Override
    public CallImplementor getImplementor() {
      throw refusal();
    }

    @Override
    public AggImplementor getImplementor(boolean overWindow) {
      throw refusal();
    }

    private AnalysisException refusal() {
      return ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "Running function '" + name + "'")
          .withHelp("Of CREATE FUNCTION, only the signature is read")
          .toException();
    }
  }
}
