package dev.aragonite.calcite;

import dev.aragonite.calcite.map.HostExpression;
import dev.aragonite.catalog.ColumnDefaults;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;

/**
 * Asks a table's {@link InitializerExpressionFactory}. The SQL that it hands back is analysed here.
 */
final class InitializerDefaults implements ColumnDefaults {
  private final Types types;
  private final Function<SqlNode, Expression> translator;

  InitializerDefaults(Types types, Function<SqlNode, Expression> translator) {
    this.types = types;
    this.translator = translator;
  }

  @Override
  public Expression valueOf(RelOptTable table, int column, UnaryOperator<Expression> resolver) {
    InitializerExpressionFactory factory = table.unwrap(InitializerExpressionFactory.class);
    ColumnDefaults own = table.unwrap(ColumnDefaults.class);
    if (own != null || factory == null) {
      return (own != null ? own : NONE).valueOf(table, column, resolver);
    } else if (factory.postExpressionConversionHook() != null
        && factory.generationStrategy(table, column) == ColumnStrategy.VIRTUAL) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "A postExpressionConversionHook on virtual columns")
          .toException();
    }
    Slots slots = new Slots(table.getRowType(), resolver);
    RexNode value = factory.newColumnDefaultValue(table, column, slots);
    if (value instanceof RexLiteral literal) {
      return new Literal(Origin.NONE, literal.getValueAs(Comparable.class), literal.getType());
    } else if (value instanceof RexInputRef slot) {
      return slots.valueOf(slot);
    }
    List<Expression> operands = new ArrayList<>();
    RexNode body =
        value.accept(
            new RexShuttle() {
              @Override
              public RexNode visitInputRef(RexInputRef slot) {
                operands.add(slots.valueOf(slot));
                return new RexInputRef(operands.size() - 1, slot.getType());
              }
            });
    return new HostExpression(Origin.NONE, body, operands);
  }

  /**
   * Gives the factory a numbered slot for each expression; the table's columns have the first
   * numbers.
   */
  private final class Slots implements InitializerContext {
    private final RelDataType row;
    private final UnaryOperator<Expression> resolver;
    private final List<Expression> converted = new ArrayList<>();

    Slots(RelDataType row, UnaryOperator<Expression> resolver) {
      this.row = row;
      this.resolver = resolver;
    }

    Expression valueOf(RexInputRef slot) {
      return slot.getIndex() >= row.getFieldCount()
          ? converted.get(slot.getIndex() - row.getFieldCount())
          : resolver.apply(
              new UnresolvedAttribute(
                  Origin.NONE, List.of(row.getFieldNames().get(slot.getIndex())), true));
    }

    @Override
    public RexBuilder getRexBuilder() {
      return new RexBuilder(types.factory());
    }

    /** Conversion validates. */
    @Override
    public SqlNode validateExpression(RelDataType rowType, SqlNode expression) {
      return expression;
    }

    @Override
    public RexNode convertExpression(SqlNode expression) {
      Expression value = resolver.apply(translator.apply(expression));
      converted.add(value);
      return new RexInputRef(
          row.getFieldCount() + converted.size() - 1,
          Types.isError(value.dataType()) ? types.of(SqlTypeName.ANY) : value.dataType());
    }
  }
}
