package dev.aragonite.engine.operator;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.OperatorExpressions;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.runtime.Implementations;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexProgramBuilder;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Projections and filters as {@link EnumerableCalc}s, merged while the result stays small. */
public final class Calcs {
  private static final int MAX_MERGED_SIZE = 300;

  private Calcs() {}

  /** Some columns of a physical node. */
  public static RelNode select(RelNode input, List<Integer> columns) {
    RelNode selection = Plans.project(input, Lists.transform(columns, i -> Plans.column(input, i)));
    return selection == input ? input : project((Project) selection);
  }

  static RelNode project(Project project) {
    for (RexNode column : project.getProjects()) {
      if (column instanceof RexCall call && call.op.isGroup()) {
        throw Refusals.unsupported(
            "Running GROUP BY "
                + call.getKind()
                + "(...), rather than FROM TABLE("
                + call.getKind()
                + "(...)),");
      }
    }
    RelNode input = project.getInput();
    if (RexUtil.isIdentity(project.getProjects(), input.getRowType())) {
      return input;
    }
    return calc(input, project.getProjects(), null, project.getRowType());
  }

  static RelNode filter(Filter filter) {
    RelNode input = filter.getInput();
    return calc(input, Plans.columns(input), filter.getCondition(), input.getRowType());
  }

  static RelNode calc(
      RelNode input, List<RexNode> columns, @Nullable RexNode condition, RelDataType rowType) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    // A program computes its constants as it is made, and would do so with Calcite's code.
    Implementations ours = new Implementations(input.getCluster());
    RexProgram program =
        RexProgram.create(
            input.getRowType(), ours.apply(columns), ours.apply(condition), rowType, rexBuilder);
    RelNode calc =
        input instanceof EnumerableCalc below && mayMerge(program, below.getProgram())
            ? OperatorExpressions.calc(
                below.getInput(),
                RexProgramBuilder.mergePrograms(program, below.getProgram(), rexBuilder))
            : OperatorExpressions.calc(input, program);
    return columns.stream().allMatch(RexUtil::isDeterministic)
        ? calc
        : new EnumerableOncePerRow(calc);
  }

  private static boolean mayMerge(RexProgram top, RexProgram bottom) {
    // A merged program computes a column for its condition, and again for its output.
    if (!bottom.getExprList().stream().allMatch(RexUtil::isDeterministic)) {
      return false;
    }
    // It also computes all the terms of both conditions, and one may guard the other.
    if (top.getCondition() != null && bottom.getCondition() != null) {
      return false;
    }
    double[] below = sizes(bottom, column -> 0);
    double[] merged = sizes(top, column -> below[bottom.getProjectList().get(column).getIndex()]);
    double size = size(top.getCondition(), merged) + size(bottom.getCondition(), below);
    for (RexLocalRef column : top.getProjectList()) {
      size += size(column, merged);
    }
    return size <= MAX_MERGED_SIZE || bottom.projectsOnlyIdentity() || hasNoCalls(bottom);
  }

  private static boolean hasNoCalls(RexProgram program) {
    return program.getExprList().stream().noneMatch(RexCall.class::isInstance);
  }

  private static double size(@Nullable RexLocalRef expression, double[] sizes) {
    return expression == null ? 0 : sizes[expression.getIndex()];
  }

  /** The number of calls in each of a program's expressions, written out in full. */
  private static double[] sizes(RexProgram program, IntToDoubleFunction inputSize) {
    double[] sizes = new double[program.getExprList().size()];
    for (int i = 0; i < sizes.length; i++) {
      RexNode expression = program.getExprList().get(i);
      if (expression instanceof RexInputRef) {
        sizes[i] = inputSize.applyAsDouble(i);
      } else if (expression instanceof RexCall call) {
        sizes[i] = 1;
        for (RexNode operand : call.getOperands()) {
          sizes[i] += operand instanceof RexLocalRef local ? sizes[local.getIndex()] : 0;
        }
      }
    }
    return sizes;
  }
}
