package dev.aragonite.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.tree.Origin;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.apache.calcite.sql.SqlOperandCountRange;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.type.SqlOperandMetadata;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedTableFunction;
import org.apache.calcite.util.Optionality;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's operators for declared functions. Their operands are counted, and tell overloads apart
 * by their kinds of type; a string or a NULL fits any parameter.
 */
final class DeclaredOperators {
  private static final int MOST_OPERANDS = 100;

  private DeclaredOperators() {}

  static SqlOperator of(
      List<String> path,
      Action.CreateFunction function,
      Function<Action.Slot, RelDataType> types,
      RelDataTypeFactory factory) {
    SqlIdentifier name = new SqlIdentifier(path, SqlParserPos.ZERO);
    RelDataTypeFactory.Builder row = factory.builder();
    for (Action.Slot slot : function.results()) {
      row.add(requireNonNullElse(slot.name(), Util.last(path)), types.apply(slot)).nullable(true);
    }
    RelDataType result =
        factory.createTypeWithNullability(
            switch (row.getFieldCount()) {
              case 0 -> factory.createSqlType(SqlTypeName.ANY);
              case 1 -> row.getFieldType(0);
              default -> row.build();
            },
            true);
    Operands operands =
        new Operands(
            function, Lists.transform(function.parameters(), types::apply).stream().toList());
    Body body =
        new Body(
            Util.last(path),
            result,
            row.getFieldCount() > 0 && !result.isStruct() ? row.build() : result);
    return switch (function.gives()) {
      case VALUE ->
          new SqlUserDefinedFunction(
              name, SqlKind.OTHER_FUNCTION, ReturnTypes.explicit(result), null, operands, body);
      case AGGREGATE ->
          new SqlUserDefinedAggFunction(
              name,
              SqlKind.OTHER_FUNCTION,
              ReturnTypes.explicit(result),
              null,
              operands,
              body,
              false,
              false,
              Optionality.OPTIONAL);
      case ROWS ->
          new SqlUserDefinedTableFunction(
              name, SqlKind.OTHER_FUNCTION, ReturnTypes.CURSOR, null, operands, body);
    };
  }

  private record Operands(Action.CreateFunction function, List<RelDataType> types)
      implements SqlOperandMetadata {
    @Override
    public List<RelDataType> paramTypes(RelDataTypeFactory factory) {
      RelDataType any =
          factory.createTypeWithNullability(factory.createSqlType(SqlTypeName.ANY), true);
      return Collections.nCopies(function.variadic() ? MOST_OPERANDS : types.size(), any);
    }

    @Override
    public List<String> paramNames() {
      return IntStream.range(0, types.size())
          .mapToObj(i -> requireNonNullElse(function.parameters().get(i).name(), "$" + (i + 1)))
          .toList();
    }

    @Override
    public boolean checkOperandTypes(SqlCallBinding call, boolean throwOnFailure) {
      boolean fits = getOperandCountRange().isValidCount(call.getOperandCount());
      for (int i = 0; fits && i < Math.min(types.size(), call.getOperandCount()); i++) {
        fits =
            call.operand(i).getKind() == SqlKind.DEFAULT
                || fits(call.getOperandType(i), types.get(i));
      }
      if (!fits && throwOnFailure) {
        throw call.newValidationSignatureError();
      }
      return fits;
    }

    private static boolean fits(RelDataType given, RelDataType wanted) {
      return SqlTypeUtil.isCharacter(given)
          || Stream.<Predicate<RelDataType>>of(
                  SqlTypeUtil::isNumeric, SqlTypeUtil::isDatetime, SqlTypeUtil::isBoolean)
              .noneMatch(
                  kind ->
                      kind.test(given)
                          && !kind.test(wanted)
                          && wanted.getSqlTypeName() != SqlTypeName.ANY);
    }

    @Override
    public SqlOperandCountRange getOperandCountRange() {
      int needed = (int) function.parameters().stream().filter(slot -> !slot.optional()).count();
      return SqlOperandCountRanges.between(
          needed, function.variadic() ? MOST_OPERANDS : types.size());
    }

    @Override
    public boolean isOptional(int position) {
      return position < types.size() && function.parameters().get(position).optional();
    }

    @Override
    public boolean isFixedParameters() {
      return !function.variadic();
    }

    @Override
    public String getAllowedSignatures(SqlOperator operator, String name) {
      return SqlUtil.getAliasedSignature(operator, name, types);
    }
  }

  private record Body(String name, RelDataType result, RelDataType row)
      implements ScalarFunction, TableFunction, ImplementableFunction, ImplementableAggFunction {
    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }

    @Override
    public RelDataType getReturnType(RelDataTypeFactory factory) {
      return result;
    }

    @Override
    public RelDataType getRowType(
        RelDataTypeFactory factory, List<? extends @Nullable Object> arguments) {
      return row.isStruct()
          ? factory.createStructType(row.getFieldList())
          : factory.builder().add(name, row).build();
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
