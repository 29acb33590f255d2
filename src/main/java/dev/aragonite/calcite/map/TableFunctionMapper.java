package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.TableFunctionScan;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.from.PartitionedTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalExchange;
import org.apache.calcite.rel.logical.LogicalSortExchange;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWindowTableFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.TableFunctionReturnTypeInference;
import org.apache.calcite.util.ImmutableBitSet;

/** Maps a table function and its arguments. */
final class TableFunctionMapper {
  private TableFunctionMapper() {}

  static RelNode map(TableFunctionScan scan, RelMapper mapper) {
    RexBuilder rex = mapper.rexBuilder();
    OperatorInputs nothing = mapper.inputsOf(new OneRowRelation(scan.origin()));
    List<RelNode> inputs = new ArrayList<>();
    List<RexNode> operands = new ArrayList<>();
    for (int i = 0; i < scan.expressions().size(); i++) {
      if (!(scan.expressions().get(i) instanceof TableArgument argument)) {
        operands.add(nothing.rex(scan.expressions().get(i)));
      } else if (argument.form() == TableArgument.Form.DESCRIPTOR) {
        operands.add(descriptor(argument, requireNonNull(scan.describedBy(i)), rex));
      } else if (argument.form() == TableArgument.Form.DEFAULT) {
        operands.add(rex.makeCall(SqlStdOperatorTable.DEFAULT));
      } else {
        // A table is an input alone; a cursor is also an operand, which tells the input's position.
        RelNode input = mapper.mapOrdered(scan.children().get(argument.input()));
        if (argument.form() == TableArgument.Form.CURSOR) {
          operands.add(
              rex.makeAbstractCast(
                  mapper.types().of(SqlTypeName.CURSOR),
                  new RexInputRef(inputs.size(), input.getRowType()),
                  false));
        }
        inputs.add(input);
      }
    }
    RelDataType rowType = ProjectMapper.rowTypeOf(scan, mapper);
    SqlOperator function = scan.function();
    return LogicalTableFunctionScan.create(
        mapper.cluster(),
        inputs,
        rex.makeCall(
            function instanceof SqlWindowTableFunction
                ? rowType
                : mapper.types().of(SqlTypeName.CURSOR),
            function,
            operands),
        scan.elementType(),
        rowType,
        function.getReturnTypeInference() instanceof TableFunctionReturnTypeInference inference
            ? inference.getColumnMappings()
            : null);
  }

  private static RexNode descriptor(TableArgument descriptor, LogicalPlan table, RexBuilder rex) {
    List<String> names = Lists.transform(table.output(), Attribute::name);
    List<RexNode> columns = new ArrayList<>();
    for (String name : descriptor.columns()) {
      int position = names.indexOf(name);
      columns.add(new RexInputRef(position, table.output().get(position).dataType()));
    }
    return rex.makeCall(descriptor.dataType(), SqlStdOperatorTable.DESCRIPTOR, columns);
  }

  static RelNode partitioned(PartitionedTable table, RelMapper mapper) {
    List<Integer> partition = new ArrayList<>();
    List<RelFieldCollation> order = new ArrayList<>();
    for (Expression key : table.expressions()) {
      if (key instanceof SortOrder sort) {
        order.add(SortMapper.collation(positionOf(sort.child(), table), sort));
      } else {
        partition.add(positionOf(key, table));
      }
    }
    RelNode input = mapper.map(table.child());
    RelDistribution distribution =
        partition.isEmpty()
            ? RelDistributions.SINGLETON
            : RelDistributions.hash(ImmutableBitSet.of(partition).asList());
    return order.isEmpty()
        ? LogicalExchange.create(input, distribution)
        : LogicalSortExchange.create(input, distribution, RelCollations.of(order));
  }

  /** Calcite's operators take these keys by position alone. */
  static int positionOf(Expression key, UnaryPlan operator) {
    return operator.child().positionOf(((AttributeReference) key).exprId());
  }
}
