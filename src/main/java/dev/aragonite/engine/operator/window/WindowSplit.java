package dev.aragonite.engine.operator.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.RowFormats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalWindow;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Turns a projection with window calls into a projection of everything that the calls read, a
 * window operator, and a projection of the results. Constants are columns like any other, since
 * Calcite's operator does not compile with a constant key.
 */
public final class WindowSplit {
  /** Calcite writes all the calls of an operator into one method. */
  private static final int CALLS_IN_AN_OPERATOR = 16;

  private record Shape(RexWindow window, boolean forCalcite) {}

  private final RexBuilder rexBuilder;
  private final List<RexNode> inputs;

  private WindowSplit(RelNode input) {
    rexBuilder = input.getCluster().getRexBuilder();
    inputs = Plans.columns(input);
  }

  public static RelNode of(Project project, UnaryOperator<RelNode> lower) {
    return new WindowSplit(project.getInput()).split(project, lower);
  }

  private RelNode split(Project project, UnaryOperator<RelNode> lower) {
    Map<Shape, Set<RexOver>> frames = new LinkedHashMap<>();
    replaceCalls(
        project.getProjects(),
        over -> {
          Shape shape = new Shape(over.getWindow(), WindowOperators.isForCalcite(over));
          frames.computeIfAbsent(shape, s -> new LinkedHashSet<>()).add(over);
          return over;
        });
    Map<List<RexOver>, Window.Group> ours = new LinkedHashMap<>();
    Map<List<RexOver>, Window.Group> calcites = new LinkedHashMap<>();
    frames.forEach(
        (shape, calls) -> {
          for (List<RexOver> some :
              Lists.partition(
                  List.copyOf(calls), shape.forCalcite ? CALLS_IN_AN_OPERATOR : calls.size())) {
            (shape.forCalcite ? calcites : ours).put(some, group(some));
          }
        });
    RelNode plan = Plans.project(project.getInput(), inputs);
    Map<RexOver, RexNode> results = new HashMap<>();
    for (Map.Entry<List<RexOver>, Window.Group> group : calcites.entrySet()) {
      RelDataType rowType = withResults(plan, group.getKey(), results);
      plan =
          LogicalWindow.create(
              Plans.logical(plan), plan, List.of(), rowType, List.of(group.getValue()));
    }
    if (!ours.isEmpty()) {
      RelDataType rowType = withResults(plan, Iterables.concat(ours.keySet()), results);
      plan = WindowOperators.framed(plan, rowType, List.copyOf(ours.values()), lower);
    }
    return Plans.project(
        plan, replaceCalls(project.getProjects(), over -> requireNonNull(results.get(over))));
  }

  /** The row type with a column for each call; notes which that is. */
  private RelDataType withResults(
      RelNode input, Iterable<RexOver> calls, Map<RexOver, RexNode> results) {
    RelDataTypeFactory.Builder rowType = rexBuilder.getTypeFactory().builder();
    rowType.addAll(input.getRowType().getFieldList());
    for (RexOver over : calls) {
      RelDataType type = resultType(over);
      results.put(over, new RexInputRef(rowType.getFieldCount(), type));
      rowType.add("w$" + rowType.getFieldCount(), type);
    }
    return rowType.uniquify().build();
  }

  private static List<RexNode> replaceCalls(
      List<RexNode> expressions, Function<RexOver, RexNode> replace) {
    return new RexShuttle() {
      @Override
      public RexNode visitOver(RexOver over) {
        return replace.apply(over);
      }
    }.apply(expressions);
  }

  private Window.Group group(List<RexOver> overs) {
    RexWindow window = overs.get(0).getWindow();
    ImmutableBitSet.Builder partition = ImmutableBitSet.builder();
    window.partitionKeys.forEach(key -> partition.set(column(key).getIndex()));
    Map<Integer, RelFieldCollation> order = new LinkedHashMap<>();
    for (RexFieldCollation key : window.orderKeys) {
      int column = column(key.left).getIndex();
      order.putIfAbsent(
          column, new RelFieldCollation(column, key.getDirection(), key.getNullDirection()));
    }
    List<Window.RexWinAggCall> calls = new ArrayList<>();
    for (RexOver over : overs) {
      calls.add(
          new Window.RexWinAggCall(
              over.getAggOperator(),
              resultType(over),
              operands(over),
              calls.size(),
              over.isDistinct(),
              over.ignoreNulls()));
    }
    return new Window.Group(
        partition.build(),
        window.isRows(),
        bound(window.getLowerBound()),
        bound(window.getUpperBound()),
        window.getExclude(),
        RelCollations.of(List.copyOf(order.values())),
        calls);
  }

  /** LAG and LEAD can meet a NULL, though Calcite types them as their default. */
  private RelDataType resultType(RexOver over) {
    return hasDefault(over) && over.getOperands().get(0).getType().isNullable()
        ? rexBuilder.getTypeFactory().createTypeWithNullability(over.getType(), true)
        : over.getType();
  }

  private static boolean hasDefault(RexOver over) {
    return over.isA(List.of(SqlKind.LAG, SqlKind.LEAD)) && over.getOperands().size() > 2;
  }

  private List<RexNode> operands(RexOver over) {
    List<RexNode> operands = new ArrayList<>(over.getOperands());
    if (hasDefault(over)) {
      operands.set(2, RowFormats.toJavaClassOf(over.getType(), operands.get(2), rexBuilder));
    }
    operands.replaceAll(this::column);
    return operands;
  }

  private RexWindowBound bound(RexWindowBound bound) {
    RexNode offset = bound.getOffset();
    if (offset == null) {
      return bound;
    }
    return bound.isPreceding()
        ? RexWindowBounds.preceding(column(offset))
        : RexWindowBounds.following(column(offset));
  }

  private RexInputRef column(RexNode expression) {
    return new RexInputRef(Plans.positionOf(expression, inputs), expression.getType());
  }
}
