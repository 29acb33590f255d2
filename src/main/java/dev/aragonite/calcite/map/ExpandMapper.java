package dev.aragonite.calcite.map;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.plan.Expand;
import dev.aragonite.plan.Values;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Maps an Expand as a join with a row for each projection. That row has the constants, and a number
 * by which a CASE picks each other value.
 */
final class ExpandMapper {
  private ExpandMapper() {}

  static RelNode map(Expand expand, RelMapper mapper) {
    List<List<Expression>> projections = expand.projections();
    List<Attribute> columns = expand.appended();
    if (projections.size() == 1) {
      return mapper
          .inputsOf(expand.child())
          .project(
              Nodes.<Expression>concat(
                  expand.child().output(),
                  IntStream.range(0, columns.size())
                      .mapToObj(i -> Alias.of(projections.get(0).get(i), columns.get(i).name()))
                      .toList()));
    }
    List<Integer> constant =
        IntStream.range(0, columns.size())
            .filter(i -> projections.stream().allMatch(row -> row.get(i).foldable()))
            .boxed()
            .toList();
    List<Expression> cells = new ArrayList<>();
    for (int i = 0; i < projections.size(); i++) {
      cells.add(Literal.of(i, mapper.types()));
      cells.addAll(Lists.transform(constant, projections.get(i)::get));
    }
    List<Attribute> header =
        Nodes.concat(
            List.of(AttributeReference.of("$projection", cells.get(0).dataType())),
            Lists.transform(constant, columns::get));
    OperatorInputs inputs = mapper.inputsOf(expand.child());
    RexBuilder rex = mapper.rexBuilder();
    RelNode joined =
        LogicalJoin.create(
            inputs.rel(),
            ValuesMapper.values(new Values(expand.origin(), header.size(), cells, header), mapper),
            List.of(),
            rex.makeLiteral(true),
            Set.of(),
            JoinRelType.INNER);
    int number = inputs.rel().getRowType().getFieldCount();
    List<RexNode> values = new ArrayList<>(Lists.transform(expand.child().output(), inputs::rex));
    for (int column = 0; column < columns.size(); column++) {
      values.add(
          constant.contains(column)
              ? rex.makeInputRef(joined, number + 1 + constant.indexOf(column))
              : pick(expand, column, rex.makeInputRef(joined, number), inputs, rex));
    }
    return ProjectMapper.create(
        joined, values, Lists.transform(expand.output(), Attribute::name), Set.of());
  }

  private static RexNode pick(
      Expand expand, int column, RexNode number, OperatorInputs inputs, RexBuilder rex) {
    List<List<Expression>> projections = expand.projections();
    List<RexNode> branches = new ArrayList<>();
    for (int i = 0; i < projections.size(); i++) {
      if (i < projections.size() - 1) {
        branches.add(
            rex.makeCall(SqlStdOperatorTable.EQUALS, number, BuiltinMapper.integer(rex, i)));
      }
      branches.add(inputs.rex(projections.get(i).get(column)));
    }
    return rex.makeCall(
        expand.appended().get(column).dataType(), SqlStdOperatorTable.CASE, branches);
  }
}
