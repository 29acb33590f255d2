package dev.aragonite.calcite.map;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.UniqueNames;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Window;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Maps the operators that compute columns. Window calls become RexOvers in the projection. */
final class ProjectMapper {
  private ProjectMapper() {}

  static RelNode project(Project project, RelMapper mapper) {
    return throughWindows(project.child(), mapper).project(project.items());
  }

  static RelNode appending(PassThroughPlan plan, RelMapper mapper) {
    if (plan instanceof Window) {
      return throughWindows(plan, mapper).project(plan.output());
    }
    List<? extends NamedExpression> appended = plan.appended();
    return appended.isEmpty()
        ? mapper.map(plan.child())
        : throughWindows(plan.child(), mapper)
            .project(Nodes.concat(plan.child().output(), appended));
  }

  /** The rows under a run of Window operators, with their calls standing in for their columns. */
  private static OperatorInputs throughWindows(LogicalPlan plan, RelMapper mapper) {
    if (!(plan instanceof Window)) {
      return mapper.inputsOf(plan);
    }
    Map<ExprId, Expression> calls = new HashMap<>();
    Set<ExprId> read = new HashSet<>();
    LogicalPlan rows = plan;
    while (rows instanceof Window window
        && window.appended().stream().noneMatch(call -> read.contains(call.exprId()))) {
      for (Alias call : window.appended()) {
        calls.put(call.exprId(), call.child());
        call.foreachReference(column -> read.add(column.exprId()));
      }
      rows = window.child();
    }
    OperatorInputs inputs = mapper.inputsOf(rows);
    inputs.compute(calls);
    return inputs;
  }

  static RelNode create(
      RelNode input, List<RexNode> values, List<String> names, Set<CorrelationId> variables) {
    List<RelDataType> types = new ArrayList<>(values.size());
    for (RexNode value : values) {
      types.add(value.getType());
    }
    RelDataType rowType =
        input.getCluster().getTypeFactory().createStructType(types, distinct(names));
    return LogicalProject.create(input, List.of(), values, rowType, variables);
  }

  static RelDataType rowTypeOf(LogicalPlan plan, RelMapper mapper) {
    List<Attribute> columns = plan.output();
    List<String> names = distinct(Lists.transform(columns, Attribute::name));
    return mapper
        .types()
        .factory()
        .createStructType(Lists.transform(columns, Attribute::dataType), names);
  }

  /** A RelNode's field names must differ. */
  private static List<String> distinct(List<String> names) {
    if (names.size() == 1 || Util.isDistinct(names)) {
      return names;
    }
    UniqueNames unique = new UniqueNames();
    return names.stream().map(unique::take).toList();
  }
}
